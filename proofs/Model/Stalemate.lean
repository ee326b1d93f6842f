import Model.Hand
import Model.Row

/-! When the table is stuck, and the remedy. -/

namespace Ligretto
variable (R : Rules)

/-- Add to `seen` all that `next` leads to from `todo`, but no more than `limit` values. -/
def search {α : Type} [DecidableEq α] (next : α → List α) : (limit : Nat) → (todo seen : List α) → List α
  | 0, _, seen => seen
  | limit + 1, todo, seen =>
    match todo.dropWhile (· ∈ seen) with
    | [] => seen
    | a :: rest => search next limit (next a ++ rest) (a :: seen)

/-- At least as many as the ways to lay `p`'s cards in `k` piles, so a search never reaches it. -/
def arrangements (p : Player) (k : Nat) : Nat := ((p.cards.length + 1) ^ p.cards.length + 1) ^ k

/-- The player after the next flip, with a recycle first if one is due. It stops at a shuffle. -/
def nextFlip (singles : Bool) (p : Player) : List Player :=
  if p.hand ≠ [] then [turn R singles p]
  else if p.discard = [] ∨ R.recycle.shuffles then []
  else [turn R singles (gather R p none)]

def shows (σ : Position) (p : Player) : List Card :=
  (search (nextFlip R σ.singles) (arrangements p 2) [p] []).flatMap fun q =>
    if q.hand = [] ∧ R.recycle.shuffles then q.discard else q.discard.take 1

/-- The rows that are one build away. It stops at a gap, which already shows that the table is not stuck. -/
def nextRows (row : List Pile) : List (List Pile) :=
  if [] ∈ row then [] else (builds R { row }).map fun (c, k) => (shift { row } c k).row

def rows (p : Player) : List (List Pile) :=
  search (nextRows R) (arrangements { row := p.row } p.row.length) [p.row] []

/-- The page's `useful(σ, p, c, place)`, given `rows(p)`. -/
def useful (σ : Position) (rows : List (List Pile)) (c : Card) (place : Place) : Bool :=
  wanted R σ c && (place ≠ .stack || released R c) ||
  R.building.any (place ∈ ·.sources) && rows.any fun row => (tops row).any (liesOn R c)

/-- Whether one of the five conditions under `stuck` holds. -/
def hasWayOut (σ : Position) (p : Player) : Bool :=
  let rows := rows R p
  p.stack = [] ||
  rows.any ([] ∈ ·) ||
  rows.any (fun row => (tops row).any (wanted R σ)) ||
  p.stack.head?.any (useful R σ rows · .stack) ||
  (shows R σ p).any (useful R σ rows · .discard)

def stuck (σ : Position) : Bool := !σ.over && !σ.players.any (hasWayOut R σ)

def hope (σ : Position) (p : Player) : Bool :=
  let rows := rows R p
  match R.stalemate with
  | .rotateStack => p.stack.any (useful R σ rows · .stack)
  | .custom _ _ hopes => (hopes p).any fun (c, place) => useful R σ rows c place
  | _ => (p.hand ++ p.discard).any (useful R σ rows · .discard)

def dead (σ : Position) : Bool := stuck R σ && !σ.players.any (hope R σ)

/-- Whether `H` has, for each seat, the cards of its hand and discard. -/
def isReshuffle (σ : Position) (H : List Pile) : Bool :=
  H.length = σ.players.length ∧
    ∀ i < σ.players.length, (H.getD i []).Perm ((σ.seat i).hand ++ (σ.seat i).discard)

def mayRemedy (σ : Position) : Bool := R.trigger = .agreement || stuck R σ

def whyNotStalemate (σ : Position) (H : Option (List Pile)) : Option Code :=
  if ¬mayRemedy R σ then some .notStuck
  else if dead R σ ∨ ¬R.stalemate.shuffles then none
  else if H.any (isReshuffle σ) then none
  else some .badShuffle

def rotate (x : Pile) : Pile := x.drop 1 ++ x.take 1

def Position.each (σ : Position) (f : Nat → Player → Player) : Position :=
  { σ with players := σ.players.mapIdx f }

def remedy (σ : Position) (H : List Pile) : Position :=
  match R.stalemate with
  | .reshuffle => σ.each fun i p => { p with hand := H.getD i [], discard := [] }
  | .endRound => { σ with over := true }
  | .rotateHand => σ.each fun _ p => { p with hand := rotate (p.discard.reverse ++ p.hand), discard := [] }
  | .rotateStack => σ.each fun _ p => { p with stack := rotate p.stack }
  | .flipSingles => { σ with singles := true }
  | .custom _ remedy _ => remedy σ H

end Ligretto
