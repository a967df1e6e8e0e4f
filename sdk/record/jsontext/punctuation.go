package jsontext

// The pretty form is Jackson's: members have a line each, and items stay in theirs.

func (w *Writer) add(text string) { w.out.Buffer = append(w.out.Buffer, text...) }

func (w *Writer) colon() string {
	if w.options.Pretty {
		return " : "
	}
	return ":"
}

func (w *Writer) startItem(before int) {
	if before > 0 {
		w.add(",")
	}
	if w.options.Pretty {
		w.add(" ")
	}
}

func (w *Writer) endArray() {
	w.startItem(0)
	w.add("]")
}

func (w *Writer) startObject() {
	w.add("{")
	w.indent++
}

func (w *Writer) startMember(before int) {
	if before > 0 {
		w.add(",")
	}
	if w.options.Pretty {
		w.add("\n")
		for range w.indent {
			w.add("  ")
		}
	}
}

func (w *Writer) endObject(members int) {
	if w.indent--; members > 0 {
		w.startMember(0)
	} else {
		w.startItem(0)
	}
	w.add("}")
}
