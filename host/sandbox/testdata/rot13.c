// A plugin with no SDK and no C library, written from docs/abi.md.
//
//   clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry -o rot13.wasm rot13.c

#define IMPORT(name) __attribute__((import_module("runnel_v1"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name
#define TEXT(literal) literal, sizeof(literal) - 1

int IMPORT(result)(char *out, int capacity);
void IMPORT(declare)(const char *json, int length);
void IMPORT(fail)(const char *reason, int length);
int IMPORT(next)(void);
void IMPORT(transfer)(int file, const char *relationship, int length);
void IMPORT(settle)(void);
void IMPORT(attribute_set)(int file, const char *name, int name_length, const char *value, int value_length);
int IMPORT(reader_open)(int file);
int IMPORT(reader_read)(int reader, long long offset, char *out, int capacity);
int IMPORT(writer_open)(int file);
int IMPORT(writer_write)(int writer, const char *bytes, int length);
int IMPORT(writer_close)(int writer);

static char buffer[1 << 16];

void EXPORT(runnel_describe)(void) {
	declare(TEXT("{\"abi\": 1, \"name\": \"rot13\", \"version\": \"1.0\", \"processors\": [{\"type\": \"Rot13\","
	             "\"relationships\": [{\"name\": \"success\"}, {\"name\": \"failure\"}]}]}"));
}

// rotate gives 0, or -1 once it has failed the call.
static int rotate(int file) {
	int reader = reader_open(file), writer = writer_open(file), count;
	for (long long offset = 0; (count = reader_read(reader, offset, buffer, sizeof buffer)) > 0; offset += count) {
		for (int i = 0; i < count; i++) {
			if (buffer[i] == 0) {
				fail(TEXT("the content is not text"));
				return -1;
			}
			unsigned letter = (buffer[i] | 32) - 'a';
			if (letter < 26)
				buffer[i] += letter < 13 ? 13 : -13;
		}
		if (writer_write(writer, buffer, count) < 0)
			break;
	}
	if (count == 0 && writer_close(writer) == 0)
		return 0;
	int length = result(buffer, sizeof buffer);
	fail(buffer, length <= (int)sizeof buffer ? length : 0);
	return -1;
}

void EXPORT(runnel_trigger)(void) {
	for (int file; (file = next()) && rotate(file) == 0; settle()) {
		attribute_set(file, TEXT("cipher"), TEXT("rot13"));
		transfer(file, TEXT("success"));
	}
}
