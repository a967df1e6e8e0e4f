package grant

import "errors"

func move(*dir, string, *dir, string, bool) error { return errors.ErrUnsupported }
