cases:
- name: copy
  properties: &file {XSLT Document: "@DIR@/t.xsl"}
  files: &copy
    t.xsl: <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:template match="@*|node()"><xsl:copy><xsl:apply-templates select="@*|node()"/></xsl:copy></xsl:template></xsl:stylesheet>
  each: {Indent: ["true", "false"], Secure Processing: ["true", "false"]}
  inputs: ["<a x='é'>\r\n <b>😀 &amp;</b><!--c--><c><d/></c></a>", "", <a>, "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "<!DOCTYPE a><a/>", !bytes "<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>"]
- name: parameters
  properties: {XSLT Document: "@DIR@/${sheet}.xsl", text: "${x}", n: "2", unused: u}
  each: {Cache Size: ["0", "1"]}
  files:
    p.xsl: <xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:output method="text" encoding="ISO-8859-1"/><xsl:param name="text"/><xsl:param name="n"/><xsl:param name="d" select="7"/><xsl:template match="/"><xsl:value-of select="$text, $n * 2, $d, $n instance of Q{http://www.w3.org/2001/XMLSchema}string"/></xsl:template></xsl:stylesheet>
    stop.xsl: <xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:template match="/"><a><xsl:message terminate="yes">no</xsl:message></a></xsl:template></xsl:stylesheet>
    bad.xsl: <xsl:stylesheet
  inputs: [{content: <a/>, attributes: {sheet: p, x: "<é>"}}, {content: <a/>, attributes: {sheet: stop}}, {content: <a/>, attributes: {sheet: bad}}, {content: <a/>, attributes: {sheet: p}}]
- name: lookup
  properties:
    XSLT Lookup: SimpleKeyValueLookupService
    XSLT Lookup Key: ${k}
    XSLT Lookup.one: <out xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:value-of select="/a"/></out>
  inputs: [{content: <a>é</a>, attributes: {k: one}}, {content: <a/>, attributes: {k: two}}]
- {name: no stylesheet, inputs: [<a/>]}
- {name: no key, properties: {XSLT Lookup: SimpleKeyValueLookupService}, inputs: [<a/>]}
