//go:build !linux

package bulk

import (
	"errors"
	"os"
)

func directly(*os.File, func([]byte, int64) (int, error), []byte, int64) (int, error) {
	return 0, errors.ErrUnsupported
}
