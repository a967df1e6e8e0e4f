// Package guest runs [sdk.Processor]s inside a WebAssembly plugin.
//
// A plugin is a main package that registers its processors:
//
//	func init() {
//		guest.Describe(guest.Plugin{Name: "mine", Version: "1.0.0"})
//		guest.Register(myType)
//	}
//
//	func main() {}
//
// Build it with runnel plugin build. Its main function is never called, which is
// why it registers in init. The packages http, jsonpath and regex under this one
// lend it the host's own.
package guest
