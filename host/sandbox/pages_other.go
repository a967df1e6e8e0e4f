//go:build !unix

package sandbox

func growPages(data []byte, size, limit int) ([]byte, error) {
	if size > cap(data) {
		data = append(make([]byte, 0, min(2*size, limit)), data...)
	}
	return data[:size], nil
}

func freePages([]byte) {}
