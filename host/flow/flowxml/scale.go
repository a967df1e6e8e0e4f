package flowxml

import "github.com/runnelhq/runnel/host/flow"

// NiFi 1.0 made its boxes larger, and spreads what older files hold by these factors.
const scaleX, scaleY = 1.5, 1.34

// spreadOldLayout makes room in a file from before 1.0, which is one with no encoding version.
func spreadOldLayout(root *element, f *flow.Flow) {
	if root.child("encoding-version") != nil {
		return
	}
	scale := func(p *flow.Position) { p.X, p.Y = p.X*scaleX, p.Y*scaleY }
	for g := range f.Root.Walk() {
		for _, e := range g.Endpoints() {
			scale(&e.Position)
		}
		for _, child := range g.Groups {
			scale(&child.Position)
		}
		for _, remote := range g.RemoteGroups {
			scale(&remote.Position)
		}
		for _, label := range g.Labels {
			scale(&label.Position)
			// NiFi leaves the size, and then a label no longer frames what it did.
			label.Width, label.Height = label.Width*scaleX, label.Height*scaleY
		}
		for _, c := range g.Connections {
			for i := range c.Bends {
				scale(&c.Bends[i])
			}
		}
	}
}
