package workloads

func outside() []Workload { return nil }
