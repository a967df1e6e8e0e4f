package flow

import "slices"

// The grid leaves room for NiFi's boxes and for connection labels between them.
const (
	columnWidth = 560
	rowHeight   = 280
)

// LayOut places the components of a group that has no layout, a row for each step
// away from the sources.
func (g *Group) LayOut() {
	var boxes []*Component
	boxOf := map[string]*Component{}
	for _, e := range slices.Concat(g.Sources(), g.Destinations()) {
		if e.Owner != &g.Component {
			boxOf[e.ID] = e.Owner
		} else if boxOf[e.ID] == nil {
			boxOf[e.ID] = e.Component
			boxes = append(boxes, e.Component)
		}
	}
	for _, child := range g.Groups {
		boxes = append(boxes, &child.Component)
	}
	for _, remote := range g.RemoteGroups {
		boxes = append(boxes, &remote.Component)
	}
	if slices.ContainsFunc(boxes, func(c *Component) bool { return c.Position != Position{} }) {
		return
	}

	next, fed := map[*Component][]*Component{}, map[*Component]bool{}
	for _, c := range g.Connections {
		if from, to := boxOf[c.From], boxOf[c.To]; from != nil && to != nil && from != to {
			next[from], fed[to] = append(next[from], to), true
		}
	}
	sources := slices.DeleteFunc(slices.Clone(boxes), func(c *Component) bool { return fed[c] })
	placed, widths := map[*Component]bool{}, map[int]int{}
	var place func(row int, candidates []*Component)
	place = func(row int, candidates []*Component) {
		var below []*Component
		for _, box := range candidates {
			if !placed[box] {
				placed[box] = true
				box.Position = Position{X: float64(widths[row] * columnWidth), Y: float64(row * rowHeight)}
				widths[row]++
				below = append(below, next[box]...)
			}
		}
		if len(below) > 0 {
			place(row+1, below)
		}
	}
	place(0, sources)
	for i := range boxes { // cycles that no source feeds
		place(0, boxes[i:i+1])
	}
}
