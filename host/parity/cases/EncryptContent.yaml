# NiFi made these ciphertexts.
only: nifi1
cases:
- name: MD5_128AES NIFI_LEGACY
  properties: {<<: &secrets {Mode: Decrypt, Password: "pässwörd ✓ 1", raw-key-hex: "000102030405060708090a0b0c0d0e0f1011121314151617"}, Encryption Algorithm: MD5_128AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\x0c\xdf\xee\x13{\xc8\xd0q\xb7?\xe6M\xd1d1mvk\xcd\x93\x1f\x9d\x96\xcd\x01\x0cR\xc55\xa6\x0ejj\xa7\xff\xd2\xef\x019q\xa1\xe3\xd2\xf05q\x02\xc8", "", !bytes "\x0c\xdf\xee\x13{\xc8\xd0q\xb7?\xe6M\xd1d1mvk\xcd\x93\x1f\x9d\x96\xcd\x01\x0cR\xc55\xa6\x0ejj\xa7\xff\xd2\xef\x019q\xa1\xe3\xd2\xf05q\x02"]
- name: MD5_128AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: MD5_128AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__B\xf0\xbbv\xa4\x09\xf5\xee\xc3\xaf\x0b\x1by\xc5\x02\x8d\xc2lU\x18\xb8cJ\xf1e\x869~C\xbb]\x82\xed\xf9\xc8\x12$\x92\xa5!"]
- name: MD5_192AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: MD5_192AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "i\x01\x85\xf5O\xa6\xf2fZ\x82\x9a\x06\xcdf\xbbn\xd7\x167DU\x82\xaeNDp\xa0\xed\x0a&\x1a_\x01\xd3s9\x93\xacc\x1f\xb5l\xe1\xc1\x9e2?\xdc"]
- name: MD5_192AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: MD5_192AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__X\xb7\x1e\xb2\x94\xf4Y\x8a\x13KG\xb3\x14DG\x82u\x18\x1du8o\xa8\xc9w\xba~\x8c\x92{\x06=\x96]\0m\xf2\x85q\x07"]
- name: MD5_256AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: MD5_256AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\xc8\xaaH\x06x\xab\x10(M\x96]D\xe2\xdfqR\xd2\x1e?m\x949\xc0\xd7+\x02.C\x11\xbe\x9d\x19EL\xd4\xcf\xe7\xd7\xae\x7f54\x8f\xc1\xc7\xd4\x16{"]
- name: MD5_256AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: MD5_256AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__bg\x11.\xfe\x1c)1\xb9E}\x22-\xc1\x18{\xed\xe3,\xe4\x07k\xfc\xdd\x0c\x94\xc5\x82\x19$\x15?^:1['\xcf\xa1\xd2", "", !bytes "Salted__bg\x11.\xfe\x1c)1\xb9E}\x22-\xc1\x18{\xed\xe3,\xe4\x07k\xfc\xdd\x0c\x94\xc5\x82\x19$\x15?^:1['\xcf\xa1"]
- name: MD5_DES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: MD5_DES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\xdd\x7fbEs\xd0\xc5\xc6\x8a\x9a\xc6\xdbf\xed\x1d\xc4\xee,$\x11\xa6\xf6x]Zt\x0c\xab\xccGL\xdb"]
- name: MD5_DES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: MD5_DES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x12\xb6,{\xb1\x9f\x0a\x0d\xec\xfc\x0f\x9c\xc9\x13\xc9\xa7u\x07*\x95\x9d\xf0\xa2\x91\xa3\xe3wbC\xad\x1fx"]
- name: MD5_RC2 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: MD5_RC2, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "pC\x0d\xb6:Q\x89\xb9\x09\xce\xf5\xdcy\x1c\xc0z\xca~MN\xde\xd9x\xcd\x8e\x9fD\x0c&\xaf\xc0\x08"]
- name: MD5_RC2 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: MD5_RC2, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\xca\x94$\x7f\xedB\x9f\xb3\x868\x83V\xb0o\xf9%\x9aa\xed\x11w\x0f\x06\xabh\x1e\xbf\xfdoS\x03\xf2"]
- name: SHA1_RC2 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA1_RC2, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "T\xaa-[M\xb5ekO\xd3\xda+\xc8VWe\xeb\xcdF\xde.T|1\x05\xc8|u#\x1d\xb3\xb7"]
- name: SHA1_RC2 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA1_RC2, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x8da-ab\xc3\x1cn\xa2Sp\xf0h\xee\xec\x9d\x1c\x05-\xa0\x90\x9d\xcam\x86\xda\x10j\x15\x9b\x8fY"]
- name: SHA1_DES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA1_DES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\x9f\x88b\x17\x95\xad\x81\x90\x07\x96X\xa7\xd2\xd2\xc2\xaaz\xa9\x0f\xb7\x09\xfa\xb9\x82\xb4\xb3'\xb7\x22\x8a\x19\x92"]
- name: SHA1_DES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA1_DES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__:\xc7\x1f\xf1\x05\x92\x84\x98\xe3\xee\xba\x11\xc5\0 \xdd\x82\xd3\xb1\x8e\xa5\xdc\x1b\xd2\x80s\x093/\xde \x95"]
- name: SHA_128AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "y\xda\x1d,\xfe\xd2\xb2\xd3&S\x1a>*{\xccL\x10|\xdb\xf4Y\xc9\xfb!\x87~\xf2\x161\xa62\xf7\x95\xdfg=\xbbG}\xf7M\xd5`0\0Ue\xe0"]
- name: SHA_128AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x07D\xf8s.\x8a\xado\xb5\xbe\x9do\xdb\x98:\xfb)\xa3\xd2\x1b\x16\x8ds|k\xbe\x84\xc8`\xab\xdcH{\x84'\xb1\x0f\x81\xe7\xef"]
- name: SHA_192AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_192AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "B\xa5N\xa8\x06\x9d7o@K\xdbSF\xf1\xb6\x9b\xc5.\xa2.O\xc6L\x10$\xdeg\x0d\xcdp/Tg\x86GT\x93\xff{\x8e\xa6IJ\x07O{ 8"]
- name: SHA_192AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_192AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\xe7\xd0\xf9\x08\x09\xd8\xe6\xf0k\xe8\x17\x86\xd0\x06\xab\xdd\x8d\xed\xb3a\xe4l\x017e\xe680\xcb_\xe4\xc9\xf5_\x0e\xad\xad\xce\xaf\xaa"]
- name: SHA_256AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_256AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "[h\xf5[\xb35 \x86\xd7\x86\xd8\xa5\xa2\xd7\xa1\xfc\x0d\x22/4\xb3\x9b\x0c\x17\xe0c\xe4\x8c\xa0\xe0g\xff9R\xeb\xf6\x81\xbd\xe1\xac\xbe\xde\x06Z3\xd2\x0d\xd4"]
- name: SHA_256AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_256AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\xb2\xd57\xde\xd1\xc2;O\x1c\xab\0\xd3\xeb\xe7*v\x037\x0bs\x9d.oh\xcbP>\xa7\xb8\x89X\xb41z\x16vm\x1a\x9a0"]
- name: SHA_40RC2 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_40RC2, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "L\xc8\x11\x13\xd1C\xbc\xb9\xbd\xaa\xae\xc8\xf3)r\xcciK\x93\xad\x1b\x98\x03|<R\xd3\xd3p\xfe\xfe\x84"]
- name: SHA_40RC2 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_40RC2, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x1c\x06)x\x96i`\xb4@p\xb7\xa2Vq\xa1\x1b\xd1\xac\x814\xd6\xc3\xb4\xbc_e\xc0,\x0b\x04\xdd_"]
- name: SHA_128RC2 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128RC2, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "nW\xae\xd2\x09T\x8d}@^\xa4\xd5\xac\x0apS\x19\xde\x8e\x8a\xd3\x97\xbc\x7f\xf0\xd5\xb2e\x1f\x8a'{"]
- name: SHA_128RC2 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128RC2, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x0dHP;Q\x054\xdf8eH\xbdA\x0e;\xa8\xca)\xe5\xbe,\x1e9\x92\xa1\xc2`\x81\xdbv\xb9\x03"]
- name: SHA_40RC4 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_40RC4, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\x9e\xff3j\xb6\xeb\xb4\xccRa\xdc\x0e\xc1LoU\xf3\xac\xddAJ^\xd8\xd9\xa0"]
- name: SHA_40RC4 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_40RC4, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x13|\xef\x15\x81\x1cx!!AW\x0b!\xa6\x88\xf7b\x1b\xa7\xbd\xdcC\x92\xf8C"]
- name: SHA_128RC4 NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128RC4, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "@\xf5\xdeW\xd95\xc2$\x0c\xd7\xc2A(#\xcb\xeb\xbd\xfaL:'p\x8eD\x96"]
- name: SHA_128RC4 OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_128RC4, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__0\x5cK\xc3@\xc8P\xfbj\xbcB\xce\x92?\xc2\xc8\xe7\x5c\xf96\xa8j\xd5\x86\x86"]
- name: SHA256_128AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_128AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\x8fk\xc1\xe6{\xe4\x97\x1e,{\x94\xea1\x09\x8a\xfaP\x82\x15a\xbd\x97\x93.B\x8a\x11\xca\0\xb1vgI\0\x9b6\xfb\xef\x91<\xfd\xda\xf3\xf4\x1c\xf9!\xc3"]
- name: SHA256_128AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_128AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x98\xee\xd0!*\xa0Vs\x8eO\x0b\xe8\xd7\x88\x07\x17\x9d\xf8\x03Y\xb9r\x81\xfd\x13\xa6\xdb\xf9\0\x13\x9e%\xcbgo\xe6\xac\xde\xee="]
- name: SHA256_192AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_192AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "I\x96H]\xa0n\x83\x7f\xa0\xc18\x91\xdf\xa0a2\xf63 \x1a?3Y\xf09Jk\x88Nj:g\x8f\xcc;\xec\x19\x19\xa8n\xdd\x8d\x80:2<s\xa4"]
- name: SHA256_192AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_192AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__\x94\xeff\x9c\xfdzE\x8d U\x1cl\x85\xdai\x86]J\x99\x7fS,\xc0\xdfE\xb2\xc2\x16S\x15\x15\xbd\xb90\xd5&\x1e~\xbc\xa5"]
- name: SHA256_256AES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_256AES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "@SX\xfe5\xef3\xfel\xf8\xd5\xb9k\xdfrFi\x88\x977\x98$\xcaXQ7\xaf\xd4y\xdfx\x12^\x91\x86\xa7;\xe8\x82\xe1`j\xd3\x83\xc4\x89\xf4\xcb"]
- name: SHA256_256AES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA256_256AES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__e\x22\xaeY+T\x5c\xd0\xfbW\xdb\xae\xed\x1f/b\xfcvB\xbc*\x10\xdd\x8fW\xd1\x959{\x09w\xda\x85\xee6\x07\xbf\x12D\xb3"]
- name: SHA_2KEYTRIPLEDES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_2KEYTRIPLEDES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "/@\xc8\x83]\xe8'\xcc\x9b\xf3\x15\xa7\x14$e\x8c\xbd\xad\xbap\x1b\xda\xdb\xeea\x8d\xc0\xc6*Z\xf9\x8e"]
- name: SHA_2KEYTRIPLEDES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_2KEYTRIPLEDES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__r\x99vx\x0a\xcd\x8c\x99\x12)\xd6\xa6\xe1\xa1\xf6\xce[\x0a\xf1#&,~\x98XE\xd0\x0cqNmB"]
- name: SHA_3KEYTRIPLEDES NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_3KEYTRIPLEDES, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\xb7\x06\x9d_\x90\x13\xa1\xfdV\xf6\xde#\xcb\xc5\x1cqg\xcd\xaa6?\x13>H4\xfdH\xd2dX\xb8\xc6"]
- name: SHA_3KEYTRIPLEDES OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_3KEYTRIPLEDES, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__=\x06\x13A+w\x99\xdd\0\x7f\xaa+\x9ap&\xf6\x84\x97J\xcb\xcfv\x07![\x889RP*\x8d\x94"]
- name: SHA_TWOFISH NIFI_LEGACY
  properties: {<<: *secrets, Encryption Algorithm: SHA_TWOFISH, key-derivation-function: NIFI_LEGACY}
  inputs: [!bytes "\xb3\xe0\x9a\xc7x\x0d\x89N8\x1f\x11z\xe8\xd2<15\xe8\xc00K\x87\xd5\xe96\x9fB\x9dRB\x96\x1e<xy\x93\x896Vf>\xa2(Y/\xdd\x88("]
- name: SHA_TWOFISH OPENSSL_EVP_BYTES_TO_KEY
  properties: {<<: *secrets, Encryption Algorithm: SHA_TWOFISH, key-derivation-function: OPENSSL_EVP_BYTES_TO_KEY}
  inputs: [!bytes "Salted__t\xe5\xf4\xf3\xac\x9d\xe5\x09\x22??r\x1cf\x03h\xd9\x12\x90\xaf3V!W\xe9\x1f\xb40\x1d>O\x88\xf7zAO] \xba\x9a"]
- name: AES_GCM NONE
  properties: {<<: *secrets, Encryption Algorithm: AES_GCM, key-derivation-function: NONE}
  inputs: [!bytes "M\xa6\x8ba\xfat\xe7{\xb0\xc4\xe6\xfb\xfcob NiFiIV.D|9\x97G\xc5v\xb5\xa7VtY\x9a\x93\xa8\x93\xd6\xe1\x9b\x9f3\xf5\xaf\x9a\x15\xc4\xce\x9a\x0dF\x14i", "", !bytes "M\xa6\x8ba\xfat\xe7{\xb0\xc4\xe6\xfb\xfcob NiFiIV.D|9\x97G\xc5v\xb5\xa7VtY\x9a\x93\xa8\x93\xd6\xe1\x9b\x9f3\xf5\xaf\x9a\x15\xc4\xce\x9a\x0dF\x14"]
- name: AES_CBC NONE
  properties: {<<: *secrets, Encryption Algorithm: AES_CBC, key-derivation-function: NONE}
  inputs: [!bytes "J\xa7\xe6\xa21\x08w\xa3)\xeb\x15K\xf5y<\xfaNiFiIV\xd2\x9a\x05_]\xaaO~D\xbd\x87\xea\x9f\xf1\xdb\x15\xf4NF\x8d\x86\xf33\0\xb0\xcd\x14\xbb\xc7\x22\xd7\xae", "", !bytes "J\xa7\xe6\xa21\x08w\xa3)\xeb\x15K\xf5y<\xfaNiFiIV\xd2\x9a\x05_]\xaaO~D\xbd\x87\xea\x9f\xf1\xdb\x15\xf4NF\x8d\x86\xf33\0\xb0\xcd\x14\xbb\xc7\x22\xd7"]
- name: AES_CTR NONE
  properties: {<<: *secrets, Encryption Algorithm: AES_CTR, key-derivation-function: NONE}
  inputs: [!bytes "z\x1es\xe1\xf5\xce~s\xefO_\xe3\xc4\xe5\xc8VNiFiIV9-\xacu\xd1f\xc0v\x02\xde\xb3\x1ad\x0a\xf8yh"]
- name: AES_GCM ARGON2
  properties: {<<: *secrets, Encryption Algorithm: AES_GCM, key-derivation-function: ARGON2}
  inputs: [!bytes "$argon2id$v=19$m=65536,t=5,p=8$IIWr/CO0Z3niiZBO5xXR/wNiFiSALT\x0c\x86Z\xa9n\xe8\xee\xef:\xbeR\x0e\xaa\xc2\xc8\xf8NiFiIV\x922E\x9f\xfa\xd0TT\xac[\x05\xbbJl\xe6/\xf8.\x1c\xed\x98\xf1\x16\xb0\xdc\xdf\x8e\xe4X\xf4\xcd\x8ch"]
- name: AES_GCM SCRYPT
  properties: {<<: *secrets, Encryption Algorithm: AES_GCM, key-derivation-function: SCRYPT}
  inputs: [!bytes "$s0$e0801$L/xaGOiVTl5My3Z4EzEvVQNiFiSALT!|\xe04!\x15\xe8\xebh\x95\xb3{aD\xaa\x13NiFiIV\x8bb\x10\xe5\x11\xc1\x8bB\x19\xdc\xf4\xa6\x83\xe8\x07\xfb\xb7\x92\xaeX\xd2\x9931`\xde\xb9\xb2K\x8d\xe0\xb1\xc2"]
- name: AES_GCM BCRYPT
  properties: {<<: *secrets, Encryption Algorithm: AES_GCM, key-derivation-function: BCRYPT}
  inputs: [!bytes "$2a$12$I8RPnZm9wemK2Uj4MhBeA.NiFiSALT\xe8\xa1j\xdfB\xc7\x0fP'\xc83\xaf\xe8-\xc8\x80NiFiIV\x16iuW\xfb\x5c\xad.\xd2\x85\xeb\x22\xcc\x81H\xdc:\xabz\xe1g\x8f\xd1X\xa9\x80\xc7\x1f\x88\x0c\x9d\x98\xd7"]
- name: AES_GCM PBKDF2
  properties: {<<: *secrets, Encryption Algorithm: AES_GCM, key-derivation-function: PBKDF2}
  inputs: [!bytes "\xd4\x22rs\x96\x08\xd7\x1c\xf4\xf6\x80;x\x87M\xc9NiFiSALT=\xab|\x86\xe1\x0fg\xe2\xd6\xf5\x9e\x09\x8evK\xd8NiFiIV\x87\x02\xdeG1\xc7\xccL\xbf\x83\x8e\xcdg\xe2N\x95\x8c\x96S\x9b\x11\x0cK0\x9a\xd0\xc2\xa7\x8aN\xb6\xf8\x8d"]
- name: AES_CBC BCRYPT
  properties: {<<: *secrets, Encryption Algorithm: AES_CBC, key-derivation-function: BCRYPT}
  inputs: [!bytes "$2a$12$8FLxDdjb0sxA1xA9yQFcEONiFiSALT%\x1d5\xbe\xb3\xe4s9\x9b\x11\xa8]\x18N\xfe`NiFiIV\xf6\0\xef\x938\xf7C\xbbMT[7=\x81\xfeN\xf4\xd3\xea\xf9\xf3 e\x18\xa5\xca\xe7\xe0\xe8M7r"]
- name: PGP NONE
  properties: {<<: *secrets, Encryption Algorithm: PGP, key-derivation-function: NONE}
  inputs: [!bytes "\xc3\x0d\x04\x07\x03\x02:\x87\x0d\xde\x9f\xf8\x02\x0f`\xd2H\x01O\x8e\xe9\x9a\x10ta\xbeg;.W\xee\x8f\xe1gl\xde\x22\xda\xbc/\x05\xf7XV\xd2\xddt\x1dE\x82&\xda\x0d\xd2NF\xbd\xfc\x22T&\xc6\xcb$nQDLL\xbaq2\x91\xfd?X\xb9\xb7\x05\x1ah\xea\xe6\xac\xeb\x82}P\xbf"]
- name: a raw key passes over a salt
  properties: {<<: *secrets, raw-key-hex: "000102030405060708090a0b0c0d0e0f1011121314151617"}
  inputs: [!bytes "0123456789abcdefNiFiSALTM\xa6\x8ba\xfat\xe7{\xb0\xc4\xe6\xfb\xfcob NiFiIV.D|9\x97G\xc5v\xb5\xa7VtY\x9a\x93\xa8\x93\xd6\xe1\x9b\x9f3\xf5\xaf\x9a\x15\xc4\xce\x9a\x0dF\x14i"]
- {name: unpadded, properties: {<<: *secrets, Encryption Algorithm: AES_CBC_NO_PADDING}, inputs: [!bytes "J\xa7\xe6\xa21\x08w\xa3)\xeb\x15K\xf5y<\xfaNiFiIV\xd2\x9a\x05_]\xaaO~D\xbd\x87\xea\x9f\xf1\xdb\x15\xf4NF\x8d\x86\xf33\0\xb0\xcd\x14\xbb\xc7\x22\xd7\xae"]}
- {name: wrong key, properties: {<<: *secrets, raw-key-hex: "ff0102030405060708090a0b0c0d0e0f"}, inputs: [!bytes "M\xa6\x8ba\xfat\xe7{\xb0\xc4\xe6\xfb\xfcob NiFiIV.D|9\x97G\xc5v\xb5\xa7VtY\x9a\x93\xa8\x93\xd6\xe1\x9b\x9f3\xf5\xaf\x9a\x15\xc4\xce\x9a\x0dF\x14i"]}
- name: what goes together
  properties: {Password: long enough, raw-key-hex: "000102030405060708090a0b0c0d0e0f"}
  each: {Encryption Algorithm: [AES_CTR, AES_CBC_NO_PADDING, SHA_TWOFISH, PGP], key-derivation-function: [NONE, SCRYPT, NIFI_LEGACY]}
- {name: short password, properties: {Password: short, key-derivation-function: ARGON2}, each: {allow-weak-crypto: [allowed, not-allowed]}}
- {name: keys, each: {raw-key-hex: ["00", xyz]}}
- {name: no secret, each: {Encryption Algorithm: [AES_GCM, PGP]}}
- {name: broken cipher, differs: only decrypted, properties: {Password: long enough, Encryption Algorithm: MD5_DES, key-derivation-function: NIFI_LEGACY}}
