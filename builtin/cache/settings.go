package cache

import (
	"context"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

func serviceProperty(api string, earlierNames ...string) sdk.Property {
	return sdk.Property{Name: ServiceProperty, EarlierNames: earlierNames, Service: api, Required: true, Description: "The cache."}
}

func mapOf(c sdk.Config) Map { return c.Get(ServiceProperty).Service.(Map) }

func keyOf(v sdk.Value, ff sdk.FlowFile) (string, error) {
	key, err := v.Eval(ff)
	if err == nil && strings.TrimSpace(key) == "" {
		err = fmt.Errorf("its %s is blank", v.Name)
	}
	return key, err
}

// fail is for the failures that NiFi penalizes.
func fail(ff sdk.FlowFile, cause error) (string, error) {
	ff.Set(sdk.ErrorAttribute, cause.Error())
	ff.Penalize()
	return sdk.Failure, nil
}

// writerOf names a FlowFile's passage through a component, where the cache needs that.
func writerOf(cache Map, c sdk.Config, ff sdk.FlowFile) string {
	if _, embedded := cache.(*embedded); embedded {
		return ""
	}
	return ff.Get(sdk.UUID) + " " + c.ID
}

func failUnlessStopped(ctx context.Context, ff sdk.FlowFile, cause error) (string, error) {
	if ctx.Err() != nil {
		return "", cause
	}
	return fail(ff, cause)
}

func validText(bytes string) string { return strings.ToValidUTF8(bytes, "\uFFFD") }

// postpone keeps FlowFiles queued while the cache cannot be reached, as that is no fault of theirs.
func postpone(ctx context.Context, host sdk.Host, s sdk.Session, cause error, files ...sdk.FlowFile) {
	if ctx.Err() == nil {
		host.Log().Error("FlowFiles stay queued", "error", cause)
	}
	for _, ff := range files {
		s.Requeue(ff)
	}
	s.Yield()
}
