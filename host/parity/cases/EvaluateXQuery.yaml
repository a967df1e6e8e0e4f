cases:
- name: results
  each: {q: [//b, //z, "//b[1]", /, //@id, //b/text(), "for $n in //n return $n * 2", "<r>{//comment(), count(//b)}</r>", "1 div 0", "//comment()"], Destination: [flowfile-content, flowfile-attribute]}
  inputs: [&doc '<a id="é"><!--c--><b>x &amp; y</b><b><![CDATA[<😀>]]></b><n>1</n><n>2.5</n><e><br/></e></a>']
- name: output
  properties: {q: /a}
  each: {"Output: Method": [xml, html, text], "Output: Indent": ["true", "false"], "Output: Omit XML Declaration": ["true", "false"]}
  inputs: [*doc]
- {name: bad input, properties: {q: /a}, inputs: ["", "<a>", "<p:a/>", "<!DOCTYPE a><a/>", !bytes "<a>\xff</a>"]}
- {name: doctype, properties: {q: /a, Allow DTD: "true"}, inputs: ["<!DOCTYPE a><a/>"]}
- name: a site map
  properties:
    q: |
      declare namespace s="urn:s";
      if (exists(/s:index)) then (for $x in /s:index/s:loc return string($x)) else /s:set/s:url
  inputs: ['<index xmlns="urn:s"><loc>a</loc><loc>b</loc></index>', '<set xmlns="urn:s" xmlns:u="urn:u"><url><loc>a</loc></url></set>', <other/>]
- {name: no queries, each: {Destination: [flowfile-content, flowfile-attribute]}, inputs: [<a/>]}
- {name: validity, each: {q: ["for $a in", "<a></b>", "local:f()", "$v"]}, inputs: [<a/>]}
