cases:
- {name: well-formed, inputs: [<a>é😀</a>, "\uFEFF<a/>\r\n", "<!DOCTYPE a SYSTEM 'none.dtd'><a/>"]}
- name: not well-formed
  differs: &words "The reason in `validatexml.invalid.error` is in other words"
  inputs: ["", <a>, <p:a/>, "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", !bytes "<a>\xff</a>"]
- name: valid
  properties: &schema {Schema File: "@DIR@/a.xsd"}
  files: &files
    a.xsd: <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:include schemaLocation="sub/b.xsd"/><xs:element name="a" type="t"/></xs:schema>
    sub/b.xsd: <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:complexType name="t"><xs:sequence><xs:element name="é" type="xs:int" maxOccurs="2"/></xs:sequence></xs:complexType></xs:schema>
  inputs: [<a><é> 1 </é></a>, "<a>\r\n<é>1</é><é>2</é></a>"]
- {name: invalid, properties: *schema, files: *files, differs: *words, inputs: ["", <a/>, <b/>, <a><é>x</é></a>, <a><é>1</é>]}
- {name: in an attribute, properties: {Schema File: "@DIR@/a.xsd", XML Source Attribute: x}, files: *files, attributes: {x: <a><é>1</é></a>}, inputs: [other]}
- {name: a missing attribute, properties: {XML Source Attribute: x}, differs: *words, inputs: [<a/>]}
