//go:build !linux

package disk

import (
	"errors"
	"os"
)

func writeDirect(*os.File, []byte, int64) error { return errors.ErrUnsupported }
