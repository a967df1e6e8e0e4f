//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

const (
	tenantCount  = 200
	tenantMemory = 1e9
)

func (b *bench) tenants(ctx context.Context) error {
	w, err := b.upperWork()
	if err != nil {
		return err
	}
	module, err := b.buildGuest(ctx, "rust")
	if err != nil {
		return err
	}
	w.flow.Processors[0].Schedule = "10 sec"
	return b.whileServing(ctx, func(ctx context.Context, s server) error {
		groups := map[string]string{}
		for i := range tenantCount {
			name := fmt.Sprint("tenant-", i)
			if groups[name], err = b.startTenant(ctx, s, name, module, w, i == 0); err != nil {
				return err
			}
		}
		if err := s.awaitPlugins(ctx, groups, w.flow); err != nil {
			return err
		}
		if err := sleep(ctx, b.Duration); err != nil {
			return err
		}
		used, err := usageOf(s.Process.Pid)
		if err != nil {
			return err
		}
		s.kill()
		began := time.Now()
		if s.process, err = s.launch(); err != nil {
			return err
		}
		defer s.kill()
		if err := s.logIn(); err != nil {
			return err
		}
		if err := s.awaitPlugins(s.running, groups, w.flow); err != nil {
			return err
		}
		restart := time.Since(began)
		peak := max(used.peak, s.kill().peak)
		work := fmt.Sprint(tenantCount, " tenants, each running a Rust plugin")
		b.target(work, megabytes(tenantMemory), fmt.Sprintf("%s at the peak; all back at work %s after a kill",
			megabytes(peak), restart.Round(100*time.Millisecond)), peak <= tenantMemory)
		return nil
	})
}

// startTenant gives the tenant a module that no other has, so that none shares compiled code.
func (b *bench) startTenant(ctx context.Context, s server, name, module string, w referenceWork, check bool) (groupID string, err error) {
	code, err := os.ReadFile(module)
	if err != nil {
		return "", err
	}
	emptySection := append([]byte{0, byte(len(name) + 2), byte(len(name))}, name+"\x00"...)
	own := filepath.Join(b.Dir, "own.wasm")
	if err := os.WriteFile(own, append(code, emptySection...), 0o644); err != nil {
		return "", err
	}
	if s, err = s.addTenant(ctx, name, "write:"+b.outputDir()); err != nil {
		return "", err
	}
	if err := s.push(ctx, own); err != nil {
		return "", err
	}
	if check {
		if err := s.checkOutput(ctx, w, b.outputDir()); err != nil {
			return "", err
		}
	}
	return s.start(ctx, "upper", w.flow)
}

// awaitPlugins waits until each tenant's plugin has taken data, and checks that it is live and sound.
func (s server) awaitPlugins(ctx context.Context, groups map[string]string, f flowFile) error {
	for name, groupID := range groups {
		tenant := s.within(name)
		if err := await(ctx, name, 10*time.Millisecond, func() (bool, error) {
			taken, err := tenant.takenBy(ctx, groupID, f.last().Name)
			return taken > 0, err
		}); err != nil {
			return err
		}
		if used, err := tenant.pluginUsage(ctx); err != nil {
			return err
		} else if used.Instances == 0 || used.Traps > 0 {
			return fmt.Errorf("the plugin of %s has %d instances, and trapped %d times", name, used.Instances, used.Traps)
		}
	}
	return nil
}

func (s server) within(tenant string) server {
	scoped := *s.Client
	scoped.Tenant, s.Client = tenant, &scoped
	return s
}

func (s server) addTenant(ctx context.Context, name string, grants ...string) (server, error) {
	_, err := client.Do[dto.Tenant](ctx, s.Client, http.MethodPost, "/runnel-api/tenants", dto.Tenant{Name: name, Grants: grants})
	return s.within(name), err
}

func (s server) push(ctx context.Context, file string) error {
	module, err := os.ReadFile(file)
	if err == nil {
		_, err = client.Do[dto.Plugin](ctx, s.Client, http.MethodPost, "/runnel-api/plugins", client.Body{Media: "application/wasm", Reader: bytes.NewReader(module)})
	}
	return err
}

// pluginUsage is that of the tenant's one plugin.
func (s server) pluginUsage(ctx context.Context) (dto.PluginUsage, error) {
	all, err := client.Do[dto.Plugins](ctx, s.Client, http.MethodGet, "/runnel-api/plugins", nil)
	if err != nil {
		return dto.PluginUsage{}, err
	} else if len(all.Plugins) != 1 {
		return dto.PluginUsage{}, fmt.Errorf("%s has %d plugins", s.Tenant, len(all.Plugins))
	}
	return all.Plugins[0].Usage, nil
}
