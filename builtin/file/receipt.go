package file

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
)

// A crash between a file's rename and its FlowFile's commit brings the FlowFile
// back, to find its name taken. So the file carries a receipt, which is synced
// with it and costs no wait of its own.
const receiptAttribute = "user.runnel.delivery"

// receiptFor differs for each time that a FlowFile is queued, since one that comes
// round a loop is in real conflict with its earlier self.
func receiptFor(ff sdk.FlowFile) string {
	return ff.Get(sdk.UUID) + " " + strconv.FormatInt(ff.Info().Queued, 36)
}

// wasDelivered says whether the file that has a delivery's name is its own work.
func (p *putter) wasDelivered(d *delivery) bool {
	info, err := d.folder.dir.Lstat(d.name)
	if err != nil || !info.Mode().IsRegular() || info.Size() != d.ff.Size() {
		return false
	}
	file, err := d.folder.dir.OpenFile(d.name, os.O_RDONLY|noBlock, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	receipt, err := readReceipt(file)
	own := err == nil && receipt == receiptFor(d.ff)
	if errors.Is(err, errors.ErrUnsupported) {
		// Where files carry none, it is enough that an earlier run could have written it.
		own = d.ff.Info().Queued < p.created.UnixMilli()
	}
	return own && hasContent(file, d.ff)
}

func hasContent(file *os.File, ff sdk.FlowFile) bool {
	_, err := io.Copy(&comparer{with: file}, ff.Reader())
	return err == nil
}

// comparer fails once it is given bytes that its reader does not yield.
type comparer struct {
	with   io.Reader
	buffer []byte
}

func (c *comparer) Write(data []byte) (int, error) {
	c.buffer = append(c.buffer[:0], data...)
	n, err := io.ReadFull(c.with, c.buffer)
	if err == nil && !bytes.Equal(c.buffer, data) {
		err = errors.New("the contents differ")
	}
	return n, err
}
