package workloads

import (
	"fmt"
	"math/rand/v2"
)

func outside() []Workload {
	toSink := settings{"Hostname": "127.0.0.1", "Port": "@SINK@"}
	return []Workload{
		{Processor: "GetFile", Properties: settings{"Input Directory": "@DIR@", "Polling Interval": "0 sec"}, Send: "files", Input: LogLines, Streams: true},
		{Processor: "ListFile", Properties: settings{"Input Directory": "@DIR@", "Listing Strategy": "none"}, Files: manyFiles(), Send: "none"},
		{Processor: "FetchFile", Properties: settings{"File to Fetch": "@DIR@/${name}"}, Attributes: settings{"name": "log"},
			Files: settings{"log": string(LogLines(Small))}},
		{Processor: "PutFile", Properties: settings{"Directory": "@DIR@", "Conflict Resolution Strategy": "replace"}, Input: LogLines, Streams: true},
		{Processor: "TailFile", Properties: settings{"Files to Tail": "@DIR@/log"}, Send: "append", Input: LogLines, Streams: true},

		{Processor: "ExecuteProcess", Properties: settings{"Command": "echo", "Command Arguments": "a line"}, Send: "none"},
		{Processor: "ExecuteStreamCommand", Properties: settings{"Command Path": "cat"}, Input: LogLines, Streams: true},

		{Processor: "InvokeHTTP", Properties: settings{"HTTP Method": "POST", "HTTP URL": "http://127.0.0.1:@SINK@/"}, Sink: "http", Input: LogLines, Streams: true},
		{Processor: "PostHTTP", Properties: settings{"URL": "http://127.0.0.1:@SINK@/", "Use Chunked Encoding": "false"}, Sink: "http", Input: LogLines, Streams: true},
		{Processor: "GetHTTP", Properties: settings{"URL": "http://127.0.0.1:@SINK@/", "Filename": "page"}, Sink: "http", Send: "none"},
		{Processor: "ListenHTTP", Properties: settings{"Listening Port": "@PORT@", "Base Path": "in"}, Send: "http", Input: LogLines, Streams: true},
		{Processor: "HandleHttpRequest", Variant: "HandleHttpResponse", Send: "http", Input: LogLines, Streams: true,
			Properties: settings{"Listening Port": "@PORT@", "HTTP Context Map": "StandardHttpContextMap", "Container Queue Size": "100"},
			Then:       []Stage{{"success", "HandleHttpResponse", settings{"HTTP Context Map": "StandardHttpContextMap", "HTTP Status Code": "200"}}}},

		{Processor: "ListenTCP", Properties: settings{"Port": "@PORT@"}, Send: "tcp", Input: LogLines, Streams: true},
		{Processor: "ListenUDP", Properties: settings{"Port": "@PORT@"}, Send: "udp", Input: datagram},
		{Processor: "ListenSyslog", Properties: settings{"Port": "@PORT@", "Protocol": "TCP"}, Send: "tcp", Input: syslogLines, Streams: true},
		{Processor: "PutTCP", Properties: toSink, Sink: "tcp", Input: LogLines, Streams: true},
		{Processor: "PutTCP", Variant: "records", Sink: "tcp", Input: readings, Streams: true, Properties: settings{
			"Hostname": "127.0.0.1", "Port": "@SINK@", "Transmission Strategy": "RECORD_ORIENTED", "Record Reader": "JsonTreeReader", "Record Writer": "JsonRecordSetWriter",
		}},
		{Processor: "PutUDP", Properties: toSink, Sink: "udp", Input: datagram},
	}
}

func manyFiles() settings {
	files := settings{}
	for n := range 1000 {
		files[fmt.Sprint(n, ".log")] = "a line\n"
	}
	return files
}

func datagram(size int) []byte { return LogLines(min(size, 32<<10)) }

func readings(size int) []byte {
	return repeat(size, "\n", func(n int, r *rand.Rand) string {
		return fmt.Sprintf(`{"id": %d, "sensor": "hall-%d", "celsius": %d.5}`, n, r.IntN(40), r.IntN(35))
	})
}

func syslogLines(size int) []byte {
	return repeat(size, "", func(n int, r *rand.Rand) string {
		return fmt.Sprintf("<%d>Jan  4 10:%02d:%02d host%d sshd[%d]: Accepted publickey for user%d from 192.0.2.%d\n",
			r.IntN(192), n/60%60, n%60, r.IntN(50), r.IntN(30000), r.IntN(5000), r.IntN(255))
	})
}
