package expr

func dynamicFunctions() family {
	return family{
		"evaluateELString": function{subject: kindText, result: kindText, build: evaluateELString}.splittingPairs(),
	}
}

// evaluateELString runs text that may come from a FlowFile, so it is bound to no
// parameter at all: every reference in it is null.
func evaluateELString(c *call) evaluator {
	c.program.watched, c.program.computesNames = true, true
	programs := prepare(c, c.subject, func(source string) (*Expression, error) {
		source, err := substitute(source, true, func(string, string) (string, error) { return "", nil })
		if err != nil {
			return nil, err
		}
		program, err := compile(c.program.library, source, c.program.dialect)
		if err != nil {
			return nil, err
		}
		return &Expression{program: program, frame: program.newFrame(nil)}, nil
	})
	return func(s scope) value {
		e, present := programs.optional(s)
		if !present {
			return value{}
		}
		s = s.nested()
		f := s.frame
		f.parameters, f.memos = e.frame.parameters, e.frame.memos
		if f.dynamicDepth++; f.dynamicDepth > maxDynamicDepth {
			c.fail("it is nested over the limit of %d deep", maxDynamicDepth)
		}
		if f.spent.dynamicCalls++; f.spent.dynamicCalls > maxDynamicCalls {
			c.fail("it is called over the limit of %d times", maxDynamicCalls)
		}
		c.checkTime(s)
		defer c.claimFailure()
		return text(e.program.run(s, nil))
	}
}

// claimFailure moves a failure inside evaluated text to the call, since columns
// in that text mean nothing to the reader of the property.
func (c *call) claimFailure() {
	if recovered := recover(); recovered != nil {
		f := asFailure(recovered)
		f.offset = c.offset
		panic(f)
	}
}
