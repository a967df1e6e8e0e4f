// Package agreement holds only tests: that the XML engine gives the recorded
// answers of Saxon, Java's validator and xmllint to the cases in testdata.
//
// After changing a case, record again. That needs Maven, a JDK and xmllint:
//
//	go test -tags record ./sdk/xml/agreement -run Record
package agreement
