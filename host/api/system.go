package api

import (
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/pbnjay/memory"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/disk"
)

func systemRoutes() []*route {
	// Clients tell a single node by these words.
	notClustered := func(*call) error {
		return refusal.Conflict.Errorf("Only a node connected to a cluster can process the request.")
	}
	return []*route{
		get("/flow/about", auth.Viewer, "Tells which NiFi's API this is", func(c *call) (dto.AboutEntity, error) {
			return dto.AboutEntity{About: dto.AboutDTO{Title: "Runnel", Version: flow.NiFi2Version, URI: c.uri(), Timezone: time.Now().Format("MST"), BuildTag: buildTag()}}, nil
		}),
		get("/flow/banners", auth.Viewer, "Gets the banners, which are empty", func(*call) (out dto.BannerEntity, err error) { return out, nil }),
		get("/flow/config", auth.Viewer, "Gets the time and the defaults", func(c *call) (dto.FlowConfigurationEntity, error) {
			_, offset := time.Now().Zone()
			defaults := flow.NewGroup("", "").Defaults
			return dto.FlowConfigurationEntity{FlowConfiguration: dto.FlowConfigurationDTO{
				CurrentTime: c.now, TimeOffset: int64(offset) * 1000, DefaultBackPressureObjectThreshold: defaults.MaxCount, DefaultBackPressureDataSizeThreshold: defaults.MaxSize,
			}}, nil
		}),
		raw(http.MethodGet, "/flow/client-id", auth.Viewer, "Makes a client id", echo.MIMETextPlain, func(c *call) error { return c.String(http.StatusOK, uuid.NewString()) }),
		get("/flow/cluster/summary", auth.Viewer, "Says that this is no cluster", func(*call) (out dto.ClusterSummaryEntity, err error) { return out, nil }),
		raw(http.MethodGet, "/controller/cluster", auth.Viewer, "Refuses, as a single NiFi does", echo.MIMETextPlain, notClustered).answers(http.StatusConflict),
		raw(http.MethodGet, "/controller/cluster/nodes/{id}", auth.Viewer, "Refuses, as a single NiFi does", echo.MIMETextPlain, notClustered).answers(http.StatusConflict),
		get("/system-diagnostics", auth.Viewer, "Gets the server's memory and disk", diagnostics).forMainTenant(),
	}
}

func buildTag() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return "runnel " + info.Main.Version
	}
	return "runnel"
}

func diagnostics(c *call) (out dto.SystemDiagnosticsEntity, err error) {
	free, total, err := disk.Directory(c.live.Dir()).Space()
	storage := dto.StorageUsageDTO{
		Identifier: "default", FreeSpace: formatSize(free), FreeSpaceBytes: free, UsedSpace: formatSize(total - free), UsedSpaceBytes: total - free,
		TotalSpace: formatSize(total), TotalSpaceBytes: total, Utilization: fmt.Sprintf("%d.0%%", percent(total-free, total)),
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	used, held, paused := int64(stats.HeapAlloc), int64(stats.HeapSys-stats.HeapReleased), time.Duration(stats.PauseTotalNs)
	most := min(int64(memory.TotalMemory()), debug.SetMemoryLimit(-1))
	out.SystemDiagnostics.AggregateSnapshot = dto.SystemDiagnosticsSnapshotDTO{
		AvailableProcessors: int64(runtime.GOMAXPROCS(0)), TotalThreads: int64(runtime.NumGoroutine()), Uptime: formatDuration(time.Since(c.server.started)), StatsLastRefreshed: c.now,
		UsedHeap: formatSize(used), UsedHeapBytes: used, FreeHeap: formatSize(held - used), FreeHeapBytes: held - used, TotalHeap: formatSize(held), TotalHeapBytes: held,
		MaxHeap: formatSize(most), MaxHeapBytes: most, HeapUtilization: fmt.Sprintf("%d.0%%", percent(used, most)),
		FlowFileRepositoryStorageUsage: storage, ContentRepositoryStorageUsage: []dto.StorageUsageDTO{storage}, ProvenanceRepositoryStorageUsage: []dto.StorageUsageDTO{storage},
		GarbageCollection: []dto.GarbageCollectionDTO{{Name: "Go", CollectionCount: int64(stats.NumGC), CollectionMillis: paused.Milliseconds(), CollectionTime: formatDuration(paused)}},
		VersionInfo:       dto.VersionInfoDTO{NiFiVersion: flow.NiFi2Version, OSName: runtime.GOOS, OSArchitecture: runtime.GOARCH, BuildTag: buildTag()},
	}
	return out, err
}
