cases:
- name: strings
  properties: {Destination: flowfile-attribute, first: //b, none: //z, count: count(//b), id: /a/@id, sum: sum(//n) div 3, test: //n > 1, joined: "string-join(//b, '|')"}
  inputs: [&doc '<a id="é"><!--c--><b>x &amp; y</b><b><![CDATA[<😀>]]></b><n>1</n><n>2.5</n><e/><?p d?></a>', "", "<a>", "a", "<a/><b/>", "<a><n>x</n></a>", "\uFEFF<a id='1\r\n2'><b>1\r\n2</b></a>",
    !bytes "<?xml version='1.0' encoding='ISO-8859-1'?><a id='\xe9'/>", !bytes "<a id='\xe9'/>", !bytes "\xff\xfe<\0a\0/\0>\0", " <?xml version='1.0'?><a/>"]
- name: nodes
  each: {x: [/, /a, "//b[1]", //b, //z, //e, "//b[1]/text()", //comment(), //processing-instruction()], Destination: [flowfile-content, flowfile-attribute]}
  properties: {Return Type: nodeset}
  inputs: [*doc]
- {name: what is not a node to write, differs: "an attribute or a value where the Return Type needs a node goes to `failure`", each: {x: [/a/@id]}, inputs: [*doc]}
- {name: a value as a node, properties: {x: count(/a)}, inputs: [*doc]}
- {name: a string as content, properties: {Return Type: string}, each: {x: [//b, //z, 1 + 1, "(1, 2)"]}, inputs: [*doc]}
- name: namespaces
  properties: {Destination: flowfile-attribute, plain: /a/b, any: "/*:a/*:b", local: "//*[local-name() = 'c']", name: "name(/*/*[2])", uri: "namespace-uri(/*/*[2])", attributes: count(//@*), deep: //b, under: /*/b, inherited: "namespace-uri(/*/*[1])", c: //c}
  inputs: [&spaced '<a xmlns="urn:a" xmlns:p="urn:p"><b p:x="1">1</b><p:c>2</p:c></a>', '<a xmlns:p="urn:p"><b>1</b><p:c>2</p:c></a>']
- {name: a node with namespaces, properties: {x: "/*"}, inputs: &spaces [*spaced, '<a xmlns="urn:a"><b xmlns="urn:a"><c/></b></a>', '<s:e xmlns:s="urn:s" xmlns:u="urn:u"><s:b><r xmlns="urn:r"><v>1</v></r></s:b></s:e>']}
- {name: an inner node with namespaces, properties: {x: "/*/*[1]"}, differs: {nifi1: "The top element gets no empty `xmlns`"}, inputs: *spaces}
- {name: html, properties: {x: /*}, inputs: ["<html><head><title>t</title></head><body><p>a<br/>b</p></body></html>"]}
- name: doctype
  properties: {Destination: flowfile-attribute, x: /a, y: /a/@d}
  each: {Allow DTD: ["true", "false"]}
  inputs: ['<!DOCTYPE a [<!ELEMENT a (#PCDATA)><!ATTLIST a d CDATA "v">]><a>t</a>']
- {name: no paths, each: {Destination: [flowfile-content, flowfile-attribute]}, inputs: [<a/>]}
- {name: two paths for the content, properties: {x: /a, y: /a}, inputs: [<a/>]}
- {name: validity, properties: {Destination: flowfile-attribute}, each: {x: ["/a[", "p:a", "nope()", "$v", "xs:integer('1')", "fn:true()", "math:pi()", "xsi:a", "saxon:a", "xsl:a"]}, inputs: [<a/>]}
