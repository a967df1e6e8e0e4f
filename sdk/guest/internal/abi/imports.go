//go:build wasip1

//nolint:revive // docs/abi.md describes each
package abi

// The host's functions, as docs/abi.md gives them.

//go:wasmimport runnel_v1 result
func hostResult(buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 regex_groups
func RegexGroups(pattern string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 regex_match
func RegexMatch(pattern, text string, whole bool) int32

//go:wasmimport runnel_v1 regex_find
func RegexFind(pattern, text string, limit int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 regex_replace
func RegexReplace(pattern, text, replacement string, limit int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 json_check
func JSONCheck(path string) int32

//go:wasmimport runnel_v1 json_open
func JSONOpen(text string) int32

//go:wasmimport runnel_v1 json_open_content
func JSONOpenContent(ff int32) int32

//go:wasmimport runnel_v1 json_read
func JSONRead(document int32, path string, form int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 json_close
func JSONClose(document int32)

//go:wasmimport runnel_v1 http_open
func HTTPOpen(method, url, headers string, timeout int32) int32

//go:wasmimport runnel_v1 http_write
func HTTPWrite(exchange int32, data string) int32

//go:wasmimport runnel_v1 http_send
func HTTPSend(exchange int32, data string) int32

//go:wasmimport runnel_v1 http_send_content
func HTTPSendContent(exchange, ff int32) int32

//go:wasmimport runnel_v1 http_headers
func HTTPHeaders(exchange int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 http_read
func HTTPRead(exchange int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 http_read_content
func HTTPReadContent(exchange, ff int32) int32

//go:wasmimport runnel_v1 http_close
func HTTPClose(exchange int32)
