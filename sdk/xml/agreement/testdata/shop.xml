<?pi data?><shop xmlns:p="urn:p" xml:lang="en-GB">
  <!-- stock -->
  <book id="1" cat="b" p:x="y"><title>Zoë &amp; 😀</title><price>10.50</price><by>Ann</by><by>bob</by></book>
  <book id="2" cat="a"><title>alpha</title><price>9</price><by>Cy</by></book>

  <book id="3" cat="b" xml:id="k"><title>Mid <i>it</i> end</title><price>100</price><on>2024-02-29</on></book>
  <p:note xmlns="urn:d"><e/></p:note>
</shop>
