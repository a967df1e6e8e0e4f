cases:
- name: a web server's log
  properties: {Grok Expression: "%{COMBINEDAPACHELOG}"}
  each: {Destination: [flowfile-attribute, flowfile-content], Named Captures Only: ["false", "true"], Keep Empty Captures: ["true", "false"]}
  inputs:
  - '192.0.2.7 - ann [04/Jan/2027:10:05:09 +0100] "GET /é?q=1 HTTP/1.1" 200 512 "http://example.org/" "Agent \"x\" 1.0"'
  - "first\n2001:db8::1 - - [04/Jan/2027:10:05:09 -0500] \"-\" 408 - \"\" \"-\"\r\n"
  - ""
  - none
- name: patterns
  each:
    Grok Expression:
    - "%{SYSLOGBASE} %{LOGLEVEL}"
    - "%{TIMESTAMP_ISO8601} %{DATESTAMP} %{DATESTAMP_RFC822}"
    - "%{DATESTAMP_RFC2822} %{DATESTAMP_OTHER} %{DATESTAMP_EVENTLOG} %{ISO8601_SECOND}"
    - "%{URI} %{HOSTPORT} %{IP} %{IP}"
    - "%{PATH} %{TTY} %{MAC} %{UUID} %{BASE16NUM} %{BASE16FLOAT}%{SPACE}%{PATH}"
  inputs:
  - "Mar  3 23:59:60 <4.2> host-1.example.org cron/d[42]: WARNING"
  - "2027-01-04T10:05:09,5+01:00 31.12.2026 1:02:03 Monday January 4 27 10:05:09 CET or 2027-1-4 1005Z 12/31/26-1:02:03 Mon Jan 04 2027 10:05:09 PST"
  - "Mon, 4 Jan 2027 10:05:09 -0500 Tue Sep 30 10:05:09 UTC 2027 20270104100509 60"
  - "svn+ssh://ann:pw@example.org:22/a/b_c?x=[1]&y example.org:80 ::ffff:192.0.2.1 010.0.2.255"
  - '/var/a\ b.log /dev/pts/3 00-1a-2B-3c-4d-5e 123e4567-e89b-12d3-a456-426614174000 -0x1F a.8  C:\Temp\a b'
- name: types
  properties: {Grok Expression: "%{NOTSPACE:i:int} %{NOTSPACE:l;long} %{NOTSPACE:f:float} %{NOTSPACE:d:double} %{WORD:b:boolean}( %{QS:s:string})?"}
  each: {Destination: [flowfile-attribute, flowfile-content]}
  inputs: ["+07 12345678901 1.10 1e10 TRUE 'é'", "x 1.5 y z no"]
- name: dates
  properties: {Named Captures Only: "true", Grok Expression: "%{HTTPDATE:a;date;dd/MMM/yyyy:HH:mm:ss Z} %{NOTSPACE:b:datetime}"}
  inputs: ["04/Jan/2027:10:05:09 +0100 2027-01-04T10:05:09.5", "04/Jan/2027:10:05:09 +0100 2027-01-04T10:05:09+02:00"]
- name: expressions
  each: {Grok Expression: ["(?<own>a)%{INT:UNWANTED}", "%{WORD:x} %{WORD:x}", "%{MINE:m=a[0-9]}", "a1", "%{NONE}", "%{INT:x:number}", "(%{INT}", " ", "%{DATA:x}"]}
  inputs: [a1 b, " "]
- name: more patterns
  properties: {Grok Expression: "%{ORDER:o}"}
  files: {patterns: "# orders\r\nORDER  %{CODE}-%{INT}\r\n\r\nCODE [A-Z]+ \r\n"}
  each: {Grok Patterns: ["@DIR@/patterns", "ORDER é%{INT}\nINT \\d", "ORDER %{ORDER}"]}
  inputs: [AB-12 é34]
- {name: buffer, properties: {Grok Expression: "%{INT:n}", Maximum Buffer Size: 3 B}, inputs: [a1234]}
- {name: a character set, properties: {Grok Expression: "%{GREEDYDATA:x}"}, each: {Character Set: [ISO-8859-1, UTF-8]}, inputs: [!bytes "a\xe9"]}
