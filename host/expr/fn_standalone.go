package expr

import (
	"cmp"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"
)

func standaloneFunctions() family {
	var sequence atomic.Int64
	wall := newClock()
	hostname := sync.OnceValues(os.Hostname)
	address := sync.OnceValue(func() string { return addressOf(hostname) })
	fullName := sync.OnceValues(func() (string, error) {
		if names, err := net.LookupAddr(address()); err == nil && len(names) > 0 {
			return strings.TrimSuffix(names[0], "."), nil
		}
		return hostname()
	})
	return family{
		"nextInt": source(kindWhole, func(s scope) value { return whole(cmp.Or(s.frame.sequence, &sequence).Add(1) - 1) }),
		"random":  source(kindWhole, func(scope) value { return whole(rand.Int64()) }),
		"UUID":    source(kindText, func(scope) value { return text(uuid.NewString()) }),
		"thread":  source(kindText, func(scope) value { return text("runnel") }), // goroutines have no names
		"ip":      source(kindText, func(scope) value { return text(address()) }),
		"hostname": {args: []kind{kindAny}, optional: 1, result: kindText, build: func(c *call) evaluator {
			if len(c.args) == 1 && (!c.args[0].isConstant || c.args[0].kind != kindBoolean) {
				c.fail("the argument must be true or false")
			}
			lookup := hostname
			if c.arg(0, value{})(scope{}).isTrue() {
				lookup = fullName
			}
			return func(scope) value {
				name, err := lookup()
				c.check(err)
				return text(name)
			}
		}},
		"literal":       {args: []kind{kindAny}, result: kindText, build: literal},
		"getStateValue": {args: []kind{kindText}, result: kindText, build: getStateValue},
		"now":           source(kindDate, func(scope) value { return date(wall.unixMilli()) }),
		"math":          {args: []kind{kindText}, result: kindNumber, build: mathWithoutSubject},
		"getUri":        {args: slices.Repeat([]kind{kindText}, 7), result: kindText, build: getURI},
	}
}

func source(result kind, eval evaluator) function {
	return function{result: result, build: func(*call) evaluator { return eval }}
}

// addressOf resolves the host's own name, preferring IPv4. A name that does not
// resolve leaves only the loopback address.
func addressOf(hostname func() (string, error)) string {
	name, _ := hostname()
	addresses, _ := net.LookupIP(name)
	for _, address := range addresses {
		if address.To4() != nil {
			return address.String()
		}
	}
	if len(addresses) > 0 {
		return addresses[0].String()
	}
	return "127.0.0.1"
}

func literal(c *call) evaluator {
	arg := c.args[0].eval
	return func(s scope) value { return text(arg(s).orNullText()) }
}

func getStateValue(c *call) evaluator {
	return func(s scope) value {
		key := c.args[0].eval(s)
		if key.isNull() || s.frame.state == nil {
			return value{}
		}
		return optionalText(s.frame.state.Get(key.text))
	}
}
