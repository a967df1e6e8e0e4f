declaration:
  Config Strategy: &newer {nifi1: &both property names of 1.x and 2.x alike}
  Custom MIME Configuration: *newer
  Custom MIME Configuration/required: {nifi2: *both}
  config-file: {nifi2: *both}
  config-body: {nifi2: *both}
cases:
- name: by content
  inputs:
  - ""
  - plain text
  - "a,b\n1,2\n"
  - "a,b\r\n1,2\r\n"
  - "héllo wörld, grüße"
  - "\ufeffmarked"
  - !bytes "\xff\xfet\0e\0x\0t\0"
  - '{"a": 1}'
  - "[1, 2]"
  - '<?xml version="1.0"?><a/>'
  - "<a>b</a>"
  - "<!DOCTYPE html><html><body>x</body></html>"
  - '<svg xmlns="http://www.w3.org/2000/svg"/>'
  - '<?xml version="1.0"?><rss version="2.0"/>'
  - "#!/bin/sh\necho a\n"
  - "%PDF-1.4\n"
  - '{\rtf1 a}'
  - "BEGIN:VCARD\nVERSION:3.0\n"
  - "BEGIN:VCALENDAR\nVERSION:2.0\n"
  - !gzip [a]
  - !bytes "BZh91AY&SY\x19\x93\x9bk\0\0\0\x01\0 \0 \0!\x18F\x82\xeeH\xa7\x0a\x12\x032sm`"
  - !bytes "\xfd7zXZ\0\0\x04\xe6\xd6\xb4F\x02\0!\x01\x16\0\0\0t/\xe5\xa3\x01\0\0a\0\0\0\0\x05+e.w\x84\x023\0\x01\x19\x01\xa5,\x81\xcc\x1f\xb6\xf3}\x01\0\0\0\0\x04YZ"
  - !bytes "(\xb5/\xfd\0PD\0\0\x10\xc3\xa9\x01\0\x81\x0e\x0b\x01\0\0"
  - !bytes "\x04\x22M\x18dp\xb9\x12\0\0\0(\xc3\xa9\x02\0\xc0\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\0\0\0\0Q\xb9\xd4\xad"
  - !bytes "\xff\x06\0\0sNaPpY\0\x0b\0\0Wa.\x22\x1a\x04\xc3\xa9^\x02\0"
  - !bytes "x\x01;\xbc\xf20\x0e\x08\0\xfaM\x12}"
  - [!bytes "a", !times [99, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0007111\0 0", !times [100, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [9942, "\0"]]
  - [!bytes "a", !times [99, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0007051\0 0", !times [100, "\0"], !bytes "ustar  \0\xc3\xbc", !times [30, "\0"], !bytes "g", !times [9942, "\0"]]
  - !bytes "PK\x03\x04\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0aPK\x01\x02\x14\0\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0aPK\x05\x06\0\0\0\0\x01\0\x01\0/\0\0\0\x1f\0\0\0\0\0"
  - !bytes "PK\x03\x04\x14\0\0\0\x08\0\x83\x18\x22P\xaf;q#\x06\0\0\0\x04\0\0\0\x13\0\0\0[Content_Types].xml\xb3\x09\xd1\xb7\x03\0PK\x03\x04\x14\0\0\0\x08\0\x83\x18\x22P\x1dG\xfc'\x06\0\0\0\x04\0\0\0\x0b\0\0\0_rels/.rels\xb3\x09\xd2\xb7\x03\0PK\x03\x04\x14\0\0\0\x08\0\x83\x18\x22P\x1dG\xfc'\x06\0\0\0\x04\0\0\0\x1a\0\0\0xl/_rels/workbook.xml.rels\xb3\x09\xd2\xb7\x03\0PK\x03\x04\x14\0\0\0\x08\0\x83\x18\x22P\x16\xc3z\x19\x06\0\0\0\x04\0\0\0\x0f\0\0\0xl/workbook.xml\xb3)\xd7\xb7\x03\0PK\x01\x02\x14\0\x14\0\0\0\x08\0\x83\x18\x22P\xaf;q#\x06\0\0\0\x04\0\0\0\x13\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0[Content_Types].xmlPK\x01\x02\x14\0\x14\0\0\0\x08\0\x83\x18\x22P\x1dG\xfc'\x06\0\0\0\x04\0\0\0\x0b\0\0\0\0\0\0\0\0\0\0\0\x80\x017\0\0\0_rels/.relsPK\x01\x02\x14\0\x14\0\0\0\x08\0\x83\x18\x22P\x1dG\xfc'\x06\0\0\0\x04\0\0\0\x1a\0\0\0\0\0\0\0\0\0\0\0\x80\x01f\0\0\0xl/_rels/workbook.xml.relsPK\x01\x02\x14\0\x14\0\0\0\x08\0\x83\x18\x22P\x16\xc3z\x19\x06\0\0\0\x04\0\0\0\x0f\0\0\0\0\0\0\0\0\0\0\0\x80\x01\xa4\0\0\0xl/workbook.xmlPK\x05\x06\0\0\0\0\x04\0\x04\0\xff\0\0\0\xd7\0\0\0\0\0"
  - !bytes "PK\x03\x04\x14\0\0\0\x08\0\x83\x18\x22PC\xbe\xb7\xe8\x03\0\0\0\x01\0\0\0\x14\0\0\0META-INF/MANIFEST.MFK\x04\0PK\x01\x02\x14\0\x14\0\0\0\x08\0\x83\x18\x22PC\xbe\xb7\xe8\x03\0\0\0\x01\0\0\0\x14\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0META-INF/MANIFEST.MFPK\x05\x06\0\0\0\0\x01\0\x01\0B\0\0\05\0\0\0\0\0"
  - !bytes "NiFiFF3\0\x01\0\x01k\0\x01v\0\0\0\0\0\0\0\0"
  - [!bytes "flowfile.attributes", !times [81, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0012665\0 0", !times [100, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [9942, "\0"]]
  - !bytes "Obj\x01\x04\x14avro.codec\0\0\0"
  - !bytes "PAR1\x15\0\x15\0"
  - !bytes "SQLite format 3\0\x10\0"
  - !bytes "7z\xbc\xaf'\x1c\0\x04"
  - !bytes "\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR"
  - !bytes "\xff\xd8\xff\xe0\0\x10JFIF\0"
  - !bytes "GIF89a\x01\0\x01\0"
  - !bytes "II*\0\x08\0\0\0"
  - !bytes "RIFF$\0\0\0WEBPVP8 "
  - !bytes "RIFF$\0\0\0WAVEfmt "
  - !bytes "ID3\x03\0\0\0\0\0\0"
  - !bytes "fLaC\0\0\0\x22"
  - !bytes "\0\0\0\x18ftypmp42\0\0\0\0mp42isom"
  - [!bytes "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", !times [40, "\0"]]
  - !bytes "\0\x01\x02\x03\x04\xff"
- name: empty, by name
  inputs: [{attributes: {filename: é.bin}}, {attributes: {filename: é.txt}}, {attributes: {filename: é.text}}, {attributes: {filename: é.config}}, {attributes: {filename: é.conf}}, {attributes: {filename: é.cfg}}, {attributes: {filename: é.ini}}, {attributes: {filename: é.csv}}, {attributes: {filename: é.tsv}}, {attributes: {filename: é.html}}, {attributes: {filename: é.htm}}, {attributes: {filename: é.css}}, {attributes: {filename: é.ics}}, {attributes: {filename: é.vcf}}, {attributes: {filename: é.log}}, {attributes: {filename: é.md}}, {attributes: {filename: é.markdown}}, {attributes: {filename: é.yaml}}, {attributes: {filename: é.yml}}, {attributes: {filename: é.sql}}, {attributes: {filename: é.py}}, {attributes: {filename: é.pl}}, {attributes: {filename: é.java}}, {attributes: {filename: é.properties}}, {attributes: {filename: é.go}}, {attributes: {filename: é.rb}}, {attributes: {filename: é.groovy}}, {attributes: {filename: é.php}}, {attributes: {filename: é.vtt}}, {attributes: {filename: é.js}}, {attributes: {filename: é.json}}, {attributes: {filename: é.sh}}, {attributes: {filename: é.xml}}, {attributes: {filename: é.xsd}}, {attributes: {filename: é.xsl}}, {attributes: {filename: é.xhtml}}, {attributes: {filename: é.rss}}, {attributes: {filename: é.atom}}, {attributes: {filename: é.xslt}}, {attributes: {filename: é.kml}}, {attributes: {filename: é.rtf}}, {attributes: {filename: é.pdf}}, {attributes: {filename: é.ps}}, {attributes: {filename: é.eml}}, {attributes: {filename: é.gz}}, {attributes: {filename: é.tgz}}, {attributes: {filename: é.bz2}}, {attributes: {filename: é.xz}}, {attributes: {filename: é.lzma}}, {attributes: {filename: é.zst}}, {attributes: {filename: é.lz4}}, {attributes: {filename: é.br}}, {attributes: {filename: é.sz}}, {attributes: {filename: é.tar}}, {attributes: {filename: é.zip}}, {attributes: {filename: é.7z}}, {attributes: {filename: é.rar}}, {attributes: {filename: é.jar}}, {attributes: {filename: é.parquet}}, {attributes: {filename: é.doc}}, {attributes: {filename: é.xls}}, {attributes: {filename: é.ppt}}, {attributes: {filename: é.msg}}, {attributes: {filename: é.docx}}, {attributes: {filename: é.xlsx}}, {attributes: {filename: é.pptx}}, {attributes: {filename: é.odt}}, {attributes: {filename: é.ods}}, {attributes: {filename: é.epub}}, {attributes: {filename: é.class}}, {attributes: {filename: é.dll}}, {attributes: {filename: é.wasm}}, {attributes: {filename: é.png}}, {attributes: {filename: é.jpg}}, {attributes: {filename: é.jpeg}}, {attributes: {filename: é.gif}}, {attributes: {filename: é.bmp}}, {attributes: {filename: é.tiff}}, {attributes: {filename: é.tif}}, {attributes: {filename: é.webp}}, {attributes: {filename: é.svg}}, {attributes: {filename: é.ico}}, {attributes: {filename: é.mpga}}, {attributes: {filename: é.mp3}}, {attributes: {filename: é.wav}}, {attributes: {filename: é.flac}}, {attributes: {filename: é.mp4}}, {attributes: {filename: é.qt}}, {attributes: {filename: é.mov}}, {attributes: {filename: é.avi}}, {attributes: {filename: é.webm}}]
- name: text, by name
  each: {Use Filename In Detection: ["true", "false"]}
  inputs: [{content: some text, attributes: {filename: a.csv}}, {content: some text, attributes: {filename: a.JSON}}, {content: some text, attributes: {filename: a.xml}}, {content: some text, attributes: {filename: a.html}}, {content: some text, attributes: {filename: a.log}}, {content: some text, attributes: {filename: a.md}}, {content: some text, attributes: {filename: a.yaml}}, {content: some text, attributes: {filename: a.sql}}, {content: some text, attributes: {filename: a.js}}, {content: some text, attributes: {filename: a.py}}, {content: some text, attributes: {filename: a.sh}}, {content: some text, attributes: {filename: a.png}}, {content: some text, attributes: {filename: a.unknown}}]
- name: own types
  differs: *newer
  each: {Config Strategy: [Replace, Merge]}
  properties:
    Custom MIME Configuration: &own |
      <mime-info>
        <mime-type type="custom/abcd"><magic priority="60"><match value="ab\x63\144" type="string" offset="0:2"><match value="0x0102" type="little16" offset="8"/></match></magic><glob pattern="*.abcd"/></mime-type>
        <mime-type type="custom/masked"><magic><match value="0xF000" mask="0xF0FF" type="string" offset="0"/><match value="id-\\d+;" type="regex" offset="1:3"/></magic></mime-type>
        <mime-type type="text/x-notes"><glob pattern="*.notes"/><glob pattern="NOTES"/></mime-type>
      </mime-info>
  inputs: &custom [!bytes "-abcd---\x02\x01", -abcd-----, !bytes "\xf5\0", {attributes: {filename: a.abcd}}, {content: text, attributes: {filename: a.notes}}, !gzip [a]]
- {name: own types in 1.x, differs: {nifi2: *both}, properties: {config-body: *own}, inputs: *custom}
