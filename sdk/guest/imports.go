//go:build wasip1

package guest

// The host's functions, as docs/abi.md gives them. A string is passed as a pointer
// and a length.

//go:wasmimport runnel_v1 declare
func hostDeclare(manifest string)

//go:wasmimport runnel_v1 config
func hostConfig(buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 fail
func hostFail(reason string)

//go:wasmimport runnel_v1 reject
func hostReject(property, reason string, unsupported bool)

//go:wasmimport runnel_v1 stopping
func hostStopping() int32

//go:wasmimport runnel_v1 log_enabled
func hostLogEnabled(level int32) int32

//go:wasmimport runnel_v1 log
func hostLog(level int32, message, pairs string)

//go:wasmimport runnel_v1 compile
func hostCompile(text string) int32

//go:wasmimport runnel_v1 evaluate
func hostEvaluate(expression, ff int32, inputs string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 is_predicate
func hostIsPredicate(expression int32) int32

//go:wasmimport runnel_v1 getenv
func hostGetenv(name string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 next
func hostNext() int32

//go:wasmimport runnel_v1 create
func hostCreate(parents string) int32

//go:wasmimport runnel_v1 clone
func hostClone(ff int32) int32

//go:wasmimport runnel_v1 transfer
func hostTransfer(ff int32, relationship string)

//go:wasmimport runnel_v1 requeue
func hostRequeue(ff int32)

//go:wasmimport runnel_v1 remove
func hostRemove(ff int32)

//go:wasmimport runnel_v1 hold
func hostHold(ff int32, bin string)

//go:wasmimport runnel_v1 bins
func hostBins(buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 release
func hostRelease(bin string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 park
func hostPark(ff int32, until int64)

//go:wasmimport runnel_v1 wake_at
func hostWakeAt(at int64)

//go:wasmimport runnel_v1 has_room
func hostHasRoom(relationship string) int32

//go:wasmimport runnel_v1 is_source
func hostIsSource() int32

//go:wasmimport runnel_v1 settle
func hostSettle()

//go:wasmimport runnel_v1 report
func hostReport(ff int32, event, transitURI, details string)

//go:wasmimport runnel_v1 count
func hostCount(name string, delta int64)

//go:wasmimport runnel_v1 after
func hostAfter(token int64)

//go:wasmimport runnel_v1 yield
func hostYield()

//go:wasmimport runnel_v1 unfinished
func hostUnfinished()

//go:wasmimport runnel_v1 state_open
func hostStateOpen(scope int32)

//go:wasmimport runnel_v1 state_get
func hostStateGet(scope int32, key string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 state_set
func hostStateSet(scope int32, key, value string)

//go:wasmimport runnel_v1 state_delete
func hostStateDelete(scope int32, key string)

//go:wasmimport runnel_v1 state_all
func hostStateAll(scope int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 attribute_get
func hostAttributeGet(ff int32, name string, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 attribute_set
func hostAttributeSet(ff int32, name, value string)

//go:wasmimport runnel_v1 attribute_delete
func hostAttributeDelete(ff int32, name string)

//go:wasmimport runnel_v1 attribute_all
func hostAttributeAll(ff int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 info
func hostInfo(ff int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 penalize
func hostPenalize(ff int32)

//go:wasmimport runnel_v1 content_size
func hostContentSize(ff int32) int64

//go:wasmimport runnel_v1 content_get
func hostContentGet(ff int32, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 content_set
func hostContentSet(ff int32, content string) int32

//go:wasmimport runnel_v1 content_slice
func hostContentSlice(ff int32, offset, length int64)

//go:wasmimport runnel_v1 reader_open
func hostReaderOpen(ff int32) int32

//go:wasmimport runnel_v1 reader_read
func hostReaderRead(reader int32, offset int64, buffer *byte, capacity int32) int32

//go:wasmimport runnel_v1 writer_open
func hostWriterOpen(ff int32) int32

//go:wasmimport runnel_v1 writer_write
func hostWriterWrite(writer int32, data string) int32

//go:wasmimport runnel_v1 writer_close
func hostWriterClose(writer int32) int32
