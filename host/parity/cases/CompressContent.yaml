cases:
- name: there and back
  properties: {Compression Format: gzip, Update Filename: "true"}
  inputs: ["", é, !bytes "\xff", !times [40000, "é "]]
  then: [{from: success, processor: CompressContent, properties: {Mode: decompress, Update Filename: "true"}}]
- name: by mime.type
  properties: {Mode: decompress, Update Filename: "true"}
  inputs: [a, {content: a, attributes: {mime.type: text/plain}}, {content: [!gzip [é], !gzip [b]], attributes: {mime.type: application/x-gzip, filename: É.GZ}}]
- {name: the same bytes, each: {Compression Format: [snappy, snappy-hadoop, snappy framed]}, properties: {Update Filename: "true"}, inputs: [""]}
- {name: Hadoop's snappy, differs: reads `snappy-hadoop`, properties: {Mode: decompress, Compression Format: snappy-hadoop}, inputs: [!bytes "\0\0\0\x1a\0\0\0\x07\x1a\x04\xc3\xa9^\x02\0"]}
# The first two inputs of each are NiFi's output, and the third is Runnel's.
- name: gzip
  properties: {Mode: decompress, Compression Format: gzip}
  inputs: [!bytes "\x1f\x8b\x08\0\0\0\0\0\0\xff\x03\0\0\0\0\0\0\0\0\0", !bytes "\x1f\x8b\x08\0\0\0\0\0\0\xff;\xbc\xf20\x0e\x08\0%;\xeeC\x1a\0\0\0", !bytes "\x1f\x8b\x08\0\0\0\0\0\x04\xff\0\x1a\0\xe5\xff\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\x03\0%;\xeeC\x1a\0\0\0", this is not compressed at all]
- name: deflate
  properties: {Mode: decompress, Compression Format: deflate}
  inputs: [!bytes "x\x01\x03\0\0\0\0\x01", !bytes "x\x01;\xbc\xf20\x0e\x08\0\xfaM\x12}", !bytes "x\x01\0\x1a\0\xe5\xff\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\x03\0\xfaM\x12}", this is not compressed at all]
- name: bzip2
  properties: {Mode: decompress, Compression Format: bzip2}
  inputs: [!bytes "BZh9\x17rE8P\x90\0\0\0\0", !bytes "BZh91AY&SYC\xd0\x9cX\0\0\x0c\x80\x14\0 \x08\0 \00\x80oI2g\x17rE8P\x90C\xd0\x9cX", !bytes "BZh91AY&SYC\xd0\x9cX\0\0\x0c\x80\x14\0 \x08\0 \0!\xbd \x82d\xce.\xe4\x8ap\xa1 \x87\xa18\xb0", this is not compressed at all]
- name: xz-lzma2
  properties: {Mode: decompress, Compression Format: xz-lzma2}
  inputs: [!bytes "\xfd7zXZ\0\0\x04\xe6\xd6\xb4F\0\0\0\0\x1c\xdfD!\x1f\xb6\xf3}\x01\0\0\0\0\x04YZ", !bytes "\xfd7zXZ\0\0\x04\xe6\xd6\xb4F\x02\0!\x01\x10\0\0\0\xa8p\x8e\x86\xe0\0\x19\0\x08]\0a\xaah\x18\x10\0\0\0\0.9\xb5^L\xf9%+\0\x01$\x1a\xf7\xad\x0c,\x1f\xb6\xf3}\x01\0\0\0\0\x04YZ", !bytes "\xfd7zXZ\0\0\x04\xe6\xd6\xb4F\x02\0!\x01\0\0\0\07'\x97\xd6\xe0\0\x19\0\x08]\0a\xaah\x18\x10\0\0\0\0.9\xb5^L\xf9%+\0\x01$\x1a\xf7\xad\x0c,\x1f\xb6\xf3}\x01\0\0\0\0\x04YZ", this is not compressed at all]
- name: lzma
  properties: {Mode: decompress, Compression Format: lzma}
  inputs: [!bytes "]\0\0\x80\0\xff\xff\xff\xff\xff\xff\xff\xff\0\x83\xff\xfb\xff\xff\xc0\0\0\0", !bytes "]\0\0\x80\0\xff\xff\xff\xff\xff\xff\xff\xff\0a\xaah\x18\x18=\xff\xff\xff\xfc \0\0", !bytes "]\0\x10\0\0\xff\xff\xff\xff\xff\xff\xff\xff\0a\xaah\x18\x18=\xff\xff\xff\xfc \0\0", this is not compressed at all]
- name: snappy
  properties: {Mode: decompress, Compression Format: snappy}
  inputs: [!bytes "\x82SNAPPY\0\0\0\0\x01\0\0\0\x01", !bytes "\x82SNAPPY\0\0\0\0\x01\0\0\0\x01\0\0\0\x07\x1a\x04\xc3\xa9^\x02\0", !bytes "\x82SNAPPY\0\0\0\0\x01\0\0\0\x01\0\0\0\x1c\x1ad\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9", this is not compressed at all]
- name: snappy framed
  properties: {Mode: decompress, Compression Format: snappy framed}
  inputs: [!bytes "\xff\x06\0\0sNaPpY", !bytes "\xff\x06\0\0sNaPpY\0\x0b\0\0Wa.\x22\x1a\x04\xc3\xa9^\x02\0", !bytes "\xff\x06\0\0sNaPpY\x01\x1e\0\0Wa.\x22\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9", this is not compressed at all]
- name: lz4-framed
  properties: {Mode: decompress, Compression Format: lz4-framed}
  inputs: [!bytes "\x04\x22M\x18dp\xb9\0\0\0\0\x05]\xcc\x02", !bytes "\x04\x22M\x18dp\xb9\x12\0\0\0(\xc3\xa9\x02\0\xc0\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\0\0\0\0Q\xb9\xd4\xad", !bytes "\x04\x22M\x18dP\x08\x18\0\0\0 \xc3\xa9\x02\0\0\x02\0\0\x02\0\xc0\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\xc3\xa9\0\0\0\0Q\xb9\xd4\xad", this is not compressed at all]
- name: zstd
  properties: {Mode: decompress, Compression Format: zstd}
  inputs: [!bytes "(\xb5/\xfd \0\x01\0\0", !bytes "(\xb5/\xfd\0PD\0\0\x10\xc3\xa9\x01\0\x81\x0e\x0b\x01\0\0", !bytes "(\xb5/\xfd\x04\0M\0\0\x10\xc3\xa9\x01T\x02\x02\x15\x05,\xaf\xfc/", this is not compressed at all]
- name: brotli
  properties: {Mode: decompress, Compression Format: brotli}
  inputs: [!bytes "k\0\x03", !bytes "\x8b\x0c\0\0\xa0R\x87\xd9\0\xcee\x8716\x80\x0bpX\x0d\x03", !bytes "\x8b\x0c\0\0\xa0R\x87\xd9\0\xcee\x8716\x80\x0bpX\x0d\x03", this is not compressed at all]
- {name: cut short, properties: {Mode: decompress, Compression Format: gzip}, inputs: ["", !bytes "\x1f\x8b\x08\0\0\0\0\0\0\xff;\xbc\xf20\x0e\x08\0%;\xeeC\x1a"]}
