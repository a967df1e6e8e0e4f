//go:build !wasip1

//nolint:revive // docs/abi.md describes each
package abi

// These let a plugin's package compile natively, for its tests and for tools.

const noHost = "the host's regexes, JSONPath and HTTP work only inside a plugin"

func hostResult(*byte, int32) int32                                  { panic(noHost) }
func RegexGroups(string, *byte, int32) int32                         { panic(noHost) }
func RegexMatch(string, string, bool) int32                          { panic(noHost) }
func RegexFind(string, string, int32, *byte, int32) int32            { panic(noHost) }
func RegexReplace(string, string, string, int32, *byte, int32) int32 { panic(noHost) }
func JSONCheck(string) int32                                         { panic(noHost) }
func JSONOpen(string) int32                                          { panic(noHost) }
func JSONOpenContent(int32) int32                                    { panic(noHost) }
func JSONRead(int32, string, int32, *byte, int32) int32              { panic(noHost) }
func JSONClose(int32)                                                { panic(noHost) }
func HTTPOpen(string, string, string, int32) int32                   { panic(noHost) }
func HTTPWrite(int32, string) int32                                  { panic(noHost) }
func HTTPSend(int32, string) int32                                   { panic(noHost) }
func HTTPSendContent(int32, int32) int32                             { panic(noHost) }
func HTTPHeaders(int32, *byte, int32) int32                          { panic(noHost) }
func HTTPRead(int32, *byte, int32) int32                             { panic(noHost) }
func HTTPReadContent(int32, int32) int32                             { panic(noHost) }
func HTTPClose(int32)                                                { panic(noHost) }
