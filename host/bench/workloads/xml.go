package workloads

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// XMLOrders gives a document of orders.
func XMLOrders(size int) []byte {
	cities := []string{"Zürich", "Lagos", "Lima", "Osaka", "Tromsø"}
	orders := repeat(size-60, "", func(n int, r *rand.Rand) string {
		return fmt.Sprintf(`  <order id="%d" status="%s">
    <customer>Buyer %d &amp; Sons</customer>
    <city>%s</city>
    <placed>2027-01-%02d</placed>
    <item sku="A-%04d"><quantity>%d</quantity><price>%d.%02d</price></item>
  </order>
`, n+1, []string{"open", "paid"}[n%2], r.IntN(5000), cities[r.IntN(len(cities))], 1+r.IntN(28), r.IntN(10000), 1+r.IntN(9), r.IntN(200), r.IntN(100))
	})
	return slices.Concat([]byte("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<orders>\n"), orders, []byte("</orders>\n"))
}

const ordersStylesheet = `<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/orders"><invoices count="{count(order)}"><xsl:apply-templates select="order"/></invoices></xsl:template>
  <xsl:template match="order">
    <invoice number="{@id}">
      <xsl:if test="@status = 'paid'"><xsl:attribute name="paid">true</xsl:attribute></xsl:if>
      <to><xsl:value-of select="concat(customer, ', ', upper-case(city))"/></to>
      <xsl:copy-of select="placed"/>
      <total><xsl:value-of select="format-number(item/quantity * item/price, '#,##0.00')"/></total>
    </invoice>
  </xsl:template>
</xsl:stylesheet>`

const ordersSchema = `<schema xmlns="http://www.w3.org/2001/XMLSchema">
  <element name="orders"><complexType><sequence><element name="order" maxOccurs="unbounded"><complexType>
    <sequence>
      <element name="customer" type="string"/><element name="city" type="string"/><element name="placed" type="date"/>
      <element name="item" maxOccurs="50"><complexType>
        <sequence><element name="quantity" type="positiveInteger"/><element name="price" type="decimal"/></sequence>
        <attribute name="sku"><simpleType><restriction base="string"><pattern value="[A-Z]-\d{4}"/></restriction></simpleType></attribute>
      </complexType></element>
    </sequence>
    <attribute name="id" type="int" use="required"/>
    <attribute name="status"><simpleType><restriction base="token"><enumeration value="open"/><enumeration value="paid"/></restriction></simpleType></attribute>
  </complexType></element></sequence></complexType></element>
</schema>`

func xmls() []Workload {
	return []Workload{
		{Processor: "EvaluateXPath", Input: XMLOrders, Properties: settings{
			"Destination": "flowfile-attribute", "first": "/orders/order[1]/customer", "paid": "count(//order[@status = 'paid'])", "total": "sum(//price)",
		}},
		{Processor: "EvaluateXQuery", Input: XMLOrders, Properties: settings{
			"query": `<large>{for $o in /orders/order let $total := $o/item/quantity * $o/item/price where $total > 100
				order by $total descending return <order id="{$o/@id}">{$o/customer/text()}</order>}</large>`,
		}},
		{Processor: "TransformXml", Input: XMLOrders, Files: settings{"orders.xsl": ordersStylesheet}, Properties: settings{"XSLT Document": "@DIR@/orders.xsl"}},
		{Processor: "ValidateXml", Input: XMLOrders, Streams: true, Files: settings{"orders.xsd": ordersSchema}, Properties: settings{"Schema File": "@DIR@/orders.xsd"}},
		{Processor: "SplitXml", Input: XMLOrders, Streams: true},
	}
}
