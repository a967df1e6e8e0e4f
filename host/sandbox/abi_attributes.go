package sandbox

import "github.com/runnelhq/runnel/sdk/guest/wire"

func attributeGet(in *instance, a arguments) int64 {
	value, ok := in.file(a, 0).Lookup(in.name(a, 1))
	if !ok {
		return wire.Absent
	}
	return give(in, a, 3, value)
}

func attributeSet(in *instance, a arguments) int64 {
	f, name, value := in.file(a, 0), in.name(a, 1), in.value(a, 3)
	size := entrySize(name, value)
	in.work.hold(size)
	if f.kept += size; f.attributes > 0 {
		if _, present := f.Lookup(name); !present {
			f.attributes++
		}
	}
	f.Set(name, value)
	return 0
}

func attributeDelete(in *instance, a arguments) int64 {
	name := in.name(a, 1)
	in.work.keep(len(name))
	in.file(a, 0).Delete(name)
	return 0
}

func attributeAll(in *instance, a arguments) int64 {
	return give(in, a, 1, in.record().Pairs(in.file(a, 0).Attributes()))
}

func info(in *instance, a arguments) int64 {
	return give(in, a, 1, in.record().Info(in.file(a, 0).Info()))
}

func penalize(in *instance, a arguments) int64 {
	in.file(a, 0).Penalize()
	return 0
}
