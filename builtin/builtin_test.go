package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

func TestEveryDeclarationIsAcceptedAndDescribed(t *testing.T) {
	require.NoError(t, new(plan.Catalog).AddProcessors(builtin.Processors()...))
	require.NoError(t, new(plan.Catalog).AddServices(builtin.Services()...))
	var all []sdk.Descriptor
	for _, p := range builtin.Processors() {
		all = append(all, p.Descriptor)
	}
	for _, s := range builtin.Services() {
		require.NotEmpty(t, s.Provides, s.Name())
		all = append(all, s.Descriptor)
	}
	for _, p := range all {
		require.NotEmpty(t, p.Bundle, p.Name())
		require.NotEmpty(t, p.Description, p.Name())
		for _, property := range p.Properties {
			require.NotEmpty(t, property.Description, "%s: %s", p.Name(), property.Name)
		}
		for _, relationship := range p.Relationships {
			require.NotEmpty(t, relationship.Description, "%s: %s", p.Name(), relationship.Name)
		}
	}
}
