package workloads

func codecs() []Workload { return nil }
