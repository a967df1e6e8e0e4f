cases:
- name: depths
  each: {Split Depth: ["1", "2", "3", "0"]}
  inputs: ["<r>t<a x='1' y='&lt;\"é'>a &amp; 'b' &gt;<b/><!--c--><?p d?><b><![CDATA[<😀>]]></b></a>\r\n<a>1\r\n2</a></r>", <r/>]
- {name: bad input, inputs: ["", "<r><a/><a>", "<r><a/></r>x", "<!DOCTYPE r><r><a/></r>", "<r><p:a/></r>", !bytes "<r><a>\xff</a></r>"]}
- {name: encodings, inputs: ["\uFEFF<r><a>é</a></r>", !bytes "<?xml version='1.0' encoding='windows-1252'?><r><a>\x80</a></r>"]}
- name: namespaces
  inputs: ['<r xmlns:z="urn:z" xmlns="urn:d" xmlns:b="urn:b"><a x="1"><z:c xmlns:q="urn:q" k="v"/></a><b:a x="1" xmlns:n="urn:n" y="2"/></r>']
- name: a namespace that is declared again
  differs: "A part keeps every namespace that it inherits"
  inputs: ['<r xmlns:p="urn:p"><p:a xmlns:p="urn:q"/><p:a/></r>']
- name: escaped line endings
  differs: "Line endings and tabs that were written as references stay so"
  inputs: ['<r><a x="1&#10;2">1&#13;2</a></r>']
