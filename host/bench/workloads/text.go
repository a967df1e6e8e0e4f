package workloads

func texts() []Workload { return nil }
