package workloads

func xmls() []Workload { return nil }
