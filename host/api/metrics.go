package api

import (
	"net/http"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
)

func metricsRoutes() []*route {
	return []*route{raw(http.MethodGet, "/flow/metrics/{producer}", auth.Viewer, "Gives the tenant's metrics; the producer is prometheus", "text/plain", func(c *call) error {
		if c.param("producer") != "prometheus" {
			return refusal.NotFound.Errorf("The one producer of metrics is prometheus.")
		}
		registry := prometheus.NewRegistry()
		prometheus.WrapRegistererWith(prometheus.Labels{"tenant": c.tenant.Name}, registry).MustRegister(flowMetrics{c})
		if c.tenant.Name == tenant.Main {
			registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
		}
		promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(c.Response(), c.Request())
		return nil
	})}
}

type flowMetrics struct{ *call }

// Describe says nothing, which tells the registry to take whatever is collected.
func (flowMetrics) Describe(chan<- *prometheus.Desc) {}

func (m flowMetrics) Collect(out chan<- prometheus.Metric) {
	descriptions, labelNames := map[string]*prometheus.Desc{}, []string{"id", "name", "counter"}
	var labels []string
	emit := func(name, help string, value float64) {
		if descriptions[name] == nil {
			descriptions[name] = prometheus.NewDesc("runnel_"+name, help, labelNames[:len(labels)], nil)
		}
		kind := prometheus.GaugeValue
		if strings.HasSuffix(name, "_total") {
			kind = prometheus.CounterValue
		}
		if metric, err := prometheus.NewConstMetric(descriptions[name], kind, value, labels...); err == nil { // a name may not be UTF-8
			out <- metric
		}
	}
	flag := map[bool]float64{true: 1}
	emit("low_on_space", "1 while sources are paused for lack of disk space.", flag[m.live.Store.LowOnSpace()])
	for _, s := range m.live.Engine.Status() {
		labels = []string{s.ID, s.Label}
		emit("component_running", "1 while it runs.", flag[s.Running])
		emit("component_invalid", "1 while it cannot start.", flag[len(s.Problems) > 0])
		emit("component_flowfiles_in_total", "FlowFiles taken.", float64(s.In))
		emit("component_flowfiles_out_total", "FlowFiles sent to any relationship.", float64(s.Out))
		emit("component_flowfiles_dropped_total", "FlowFiles ended by an auto-terminated failure.", float64(s.Dropped))
		emit("component_flowfiles_expired_total", "FlowFiles that expired before it.", float64(s.Expired))
		emit("component_errors_total", "Crashes, and errors that no relationship took.", float64(s.Errors))
		emit("component_read_bytes_total", "Content read.", float64(s.Read))
		emit("component_written_bytes_total", "Content written.", float64(s.Written))
		emit("component_busy_seconds_total", "Time in sessions.", s.Busy.Seconds())
		for name, value := range s.Counters {
			labels = []string{s.ID, s.Label, name}
			emit("component_counter", "A processor's own counter.", float64(value))
		}
	}
	for _, c := range m.view.Plan.Connections {
		s := m.live.Engine.QueueStatus(c.ID)
		labels = []string{c.ID, c.Label}
		emit("queue_flowfiles", "FlowFiles waiting.", float64(s.Queued.Count))
		emit("queue_bytes", "Content waiting.", float64(s.Queued.Bytes))
		emit("queue_full_ratio", "The nearer of the two back pressure thresholds, as 0 to 1.", float64(max(percent(s.Queued.Count, c.MaxCount), percent(s.Queued.Bytes, c.MaxBytes)))/100)
		emit("queue_flowfiles_in_total", "FlowFiles that have entered.", float64(s.In.Count))
		emit("queue_flowfiles_out_total", "FlowFiles that have left.", float64(s.Out.Count))
	}
}
