declaration:
  Filename Character Set: {nifi1: property names of 1.x and 2.x alike}
cases:
- name: tar
  differs: &absolute {nifi1: "`absolute.path` starts at the archive's root"}
  properties: {Packaging Format: tar}
  inputs: [{attributes: {filename: a.tar}, content: &tar [!bytes "d/", !times [98, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0007200\0 5", !times [100, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [214, "\0"], !bytes "d/e/\xc3\xa9.txt", !times [90, "\0"], !bytes "0000640\00000000\00000000\000000000002\013603256645\0011013\0 0", !times [100, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [214, "\0"], !bytes "\xc3\xa9", !times [510, "\0"], !bytes "empty", !times [95, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0010027\0 0", !times [100, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [214, "\0"], !bytes "link", !times [96, "\0"], !bytes "0000640\00000000\00000000\000000000000\013603256645\0010707\0 2empty", !times [95, "\0"], !bytes "ustar\000\xc3\xbc", !times [30, "\0"], !bytes "g", !times [7894, "\0"]]}]
- name: zip
  differs: *absolute
  attributes: {mime.type: Application/ZIP}
  inputs: [&zip !bytes "PK\x03\x04\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x02\0\0\0d/PK\x03\x04\x14\0\0\x08\x08\0\x83\x18\x22P\x1f&\xeb\xea\x07\0\0\0\x12\0\0\0\x08\0\0\0d/\xc3\xa9.txt;\xbc\xf20\x1a\x04\0PK\x03\x04\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x05\0\0\0emptyPK\x01\x02\x14\0\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0d/PK\x01\x02\x14\0\x14\0\0\x08\x08\0\x83\x18\x22P\x1f&\xeb\xea\x07\0\0\0\x12\0\0\0\x08\0\0\0\0\0\0\0\0\0\0\0\x80\x01 \0\0\0d/\xc3\xa9.txtPK\x01\x02\x14\0\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0\0\0\0\0\x80\x01M\0\0\0emptyPK\x05\x06\0\0\0\0\x03\0\x03\0\x99\0\0\0p\0\0\0\0\0"]
- {name: filter, differs: *absolute, properties: {Packaging Format: zip, File Filter: ^d/}, inputs: [*zip]}
- {name: nothing matches, properties: {File Filter: nothing}, inputs: [{content: *zip, attributes: {mime.type: application/zip}}, {content: *tar, attributes: {mime.type: application/tar}}]}
- name: not archives
  each: {Packaging Format: [use mime.type attribute, tar, zip, flowfile-stream-v3, flowfile-tar-v1]}
  inputs: ["", é, {content: !times [600, é], attributes: {mime.type: text/plain}}]
- name: encrypted
  differs: {nifi1: "`absolute.path` starts at the archive's root", nifi2: its directory gives}
  properties: {Packaging Format: zip, Password: s3cret}
  inputs: &encrypted [!bytes "PK\x03\x04\x14\0\x09\0\x08\0\x83\x18\x22P-5\xdd_\x14\0\0\0x\0\0\0\x05\0\0\0a.txt\xd03\x8f\xaf\x94V@\xc1\xd9\xc2\x19\xc8\xd2\xbe\xffj\x11T\x92(PK\x07\x08-5\xdd_\x14\0\0\0x\0\0\0PK\x01\x02\x1e\x03\x14\0\x09\0\x08\0\x83\x18\x22P-5\xdd_\x14\0\0\0x\0\0\0\x05\0\0\0\0\0\0\0\x01\0\0\0\xa4\x81\0\0\0\0a.txtPK\x05\x06\0\0\0\0\x01\0\x01\03\0\0\0G\0\0\0\0\0", !bytes "PK\x03\x043\0\x01\0c\0\x83\x18\x22P\0\0\0\0/\0\0\0x\0\0\0\x05\0\x0b\0a.txt\x01\x99\x07\0\x02\0AE\x03\x08\0\x99q\xaa\xbbY\x92\xf6\xf6\x1cz\xec1\xaf\xd7\xb2\x8a\xbbb\xb5\xb9C\x0b3\xee\xf2' u\xb9\xb2\xda\xe6n\xb74\xb01y\xc233\xd0\xf0\xaa,\xd9DPK\x01\x02?\x033\0\x01\0c\0\x83\x18\x22P\0\0\0\0/\0\0\0x\0\0\0\x05\0/\0\0\0\0\0\0\0 \x80\xa4\x81\0\0\0\0a.txt\x0a\0 \0\0\0\0\0\x01\0\x18\0\0\x97\x5cK\x19\xc1\xd5\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x99\x07\0\x02\0AE\x03\x08\0PK\x05\x06\0\0\0\0\x01\0\x01\0b\0\0\0]\0\0\0\0\0"]
- {name: wrong password, properties: {Packaging Format: zip, Password: other}, inputs: *encrypted}
- {name: no password, properties: {Packaging Format: zip}, inputs: *encrypted}
- {name: escapes, differs: leads out of the archive, properties: {Packaging Format: zip}, inputs: [!bytes "PK\x03\x04\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x04\0\0\0../xPK\x01\x02\x14\0\x14\0\0\0\0\0\x83\x18\x22P\0\0\0\0\0\0\0\0\0\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0../xPK\x05\x06\0\0\0\0\x01\0\x01\02\0\0\0\x22\0\0\0\0\0"]}
- name: packages
  inputs:
  - {attributes: {mime.type: application/flowfile-v3}, content: !bytes "NiFiFF3\0\x03\0\x08filename\0\x02\xc3\xa9\0\x04uuid\0\x01x\0\x09mime.type\0\x03a/b\0\0\0\0\0\0\0\x03oneNiFiFF3\0\x02\0\x01k\0\0\0\x0ccontent-type\0\x03c/d\0\0\0\0\0\0\0\0"}
  - {attributes: {mime.type: application/flowfile-v2}, content: !bytes "\0\x01\0\x13fragment.identifier\0\x02id\0\0\0\0\0\0\0\x03two"}
  - {attributes: {mime.type: application/flowfile-v3}, content: !bytes "NiFiFF3\0\x01\0\x01k\0\x01v\0\0\0\0\0\0\0\x09cut sho"}
