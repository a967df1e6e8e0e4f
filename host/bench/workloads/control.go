package workloads

func controls() []Workload { return nil }
