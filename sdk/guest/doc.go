// Package guest runs [sdk.Processor]s inside a WebAssembly plugin.
//
// A plugin is a main package that registers its processors:
//
//	func init() { guest.Register(myType) }
//	func main() {}
//
// Build it with GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared. Its main
// function is never called, which is why it registers in init.
package guest
