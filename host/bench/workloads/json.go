package workloads

func jsons() []Workload { return nil }
