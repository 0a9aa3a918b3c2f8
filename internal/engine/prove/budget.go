package prove

import "context"

// Budget bounds the work of a series of questions, as merges can grow exponentially.
// It counts steps and not time, so that every machine gives the same answer.
type Budget struct {
	left   int
	gaveUp bool

	ctx       context.Context // or nil
	nextCheck int             // at ctx, once left has fallen to this
}

// DefaultSteps last about two seconds on a slow machine.
const DefaultSteps = 150_000_000

// NewBudget returns a budget of this many steps.
func NewBudget(steps int) *Budget { return &Budget{left: steps} }

// Until makes the budget run out when ctx ends, as when nobody waits for the answer any more.
func (b *Budget) Until(ctx context.Context) *Budget {
	b.ctx, b.nextCheck = ctx, b.left
	return b
}

// Spent reports whether the budget has run out.
func (b *Budget) Spent() bool {
	const stepsBetweenChecks = 50_000
	if b.ctx != nil && b.left <= b.nextCheck {
		b.nextCheck = b.left - stepsBetweenChecks
		if b.ctx.Err() != nil {
			b.left = 0
		}
	}
	return b.left <= 0
}

// GaveUp reports whether any question has been left undecided for lack of budget.
func (b *Budget) GaveUp() bool { return b.gaveUp || b.Spent() }
