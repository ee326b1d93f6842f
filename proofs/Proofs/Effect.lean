import Proofs.Legal

/-! What one seat's move can write: its own cards, one centre pile, `singles`, and the end of the round. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {i j : Nat} {m : Move} {p : Player}

structure Effect where
  player : Player
  /-- The card that lands, and the pile that it lands on. -/
  lands : Option (Card × List Owned) := none
  ends : Bool := false
  refusal : Option Code := none

def Position.put (σ : Position) (i : Nat) (e : Effect) : Position where
  players := σ.players.set i e.player
  centre := e.lands.elim σ.centre fun (c, x) => (⟨c, i⟩ :: x) :: σ.centre.erase x
  over := e.ends
  caller := if e.ends then some i else σ.caller
  singles := e.lands.isNone && σ.singles

def settled (R : Rules) (p : Player) (lands : Option (Card × List Owned)) (refusal : Option Code) : Effect :=
  { player := fill R p, lands, ends := R.ending = .onEmpty ∧ (fill R p).stack = [], refusal }

def penalised (R : Rules) (p : Player) (c : Card) (e : Code) : Effect :=
  match R.misplay with
  | .underStack => settled R { p.without c with stack := (p.without c).stack ++ [c] } none e
  | .fine points => { player := { p with fines := p.fines + points }, refusal := e }
  | _ => { player := p, refusal := e }

def playEffect (R : Rules) (σ : Position) (m : Play) : Effect :=
  let p := σ.seat m.seat
  match whyNot R σ (.play m) with
  | none => settled R (p.without m.card) (some (m.card, target σ m)) none
  | some e =>
    match if e = .tooLate then detour R σ m.card else none with
    | some x => settled R (p.without m.card) (some (m.card, x)) none
    | none => if e.isMisplay then penalised R p m.card e else { player := p, refusal := e }

def effect (R : Rules) (σ : Position) (i : Nat) (m : Move) : Effect :=
  let p := σ.seat i
  match m, whyNot R σ m with
  | .play m, _ => playEffect R σ m
  | _, some e => { player := p, refusal := e }
  | .flip _, none => { player := turn R σ.singles p }
  | .recycle _ h, none => { player := if R.andFlip then turn R σ.singles (gather R p h) else gather R p h }
  | .refill _ k, none => settled R (draw p k) none none
  | .build _ c k, none => settled R (shift p c k) none none
  | _, none => { player := p, ends := true }

@[simp] theorem put_length {e} : (σ.put i e).players.length = σ.players.length := by simp [Position.put]

theorem seat_put_self {e} (h : i < σ.players.length) : (σ.put i e).seat i = e.player :=
  seat_setSeat_self (σ := σ) h

theorem seat_put_ne {e} (h : j ≠ i) : (σ.put i e).seat j = σ.seat j := seat_setSeat_ne (σ := σ) h

theorem setSeat_eq_put {r} (running : σ.over = false) : σ.setSeat i p = σ.put i { player := p, refusal := r } := by
  simp [Position.setSeat, Position.put, running]

theorem settle_eq_put {r} (running : σ.over = false) (h : i < σ.players.length) :
    settle R (σ.setSeat i p) i = σ.put i (settled R p none r) := by
  simp only [settle, finish, setSeat_setSeat, seat_setSeat_self h]
  split <;> simp [Position.setSeat, Position.put, settled, *]

theorem land_eq_put {c x} (running : σ.over = false) (h : i < σ.players.length) :
    land R σ i c x = σ.put i (settled R ((σ.seat i).without c) (some (c, x)) none) :=
  settle_eq_put (σ := { σ with centre := _, singles := false }) (r := none) running h

def Effect.ruling (e : Effect) (σ : Position) (i : Nat) : Ruling := { position := σ.put i e, refusal := e.refusal }

theorem refused_eq {e : Code} (running : σ.over = false) :
    { position := σ, refusal := e } = Effect.ruling { player := σ.seat i, refusal := e } σ i := by
  rw [Effect.ruling, ← setSeat_eq_put running, setSeat_seat]

theorem judgePlay_eq {m : Play} (b : BuiltIn R) (running : σ.over = false) (h : m.seat < σ.players.length) :
    judgePlay R σ m = (playEffect R σ m).ruling σ m.seat := by
  simp only [judgePlay, playEffect]
  cases whyNot R σ (.play m) with
  | none => simp only [land_eq_put running h]; rfl
  | some e =>
    simp only
    cases if e = .tooLate then detour R σ m.card else none with
    | some x => simp only [land_eq_put running h]; rfl
    | none =>
      simp only
      split
      · cases kind : R.misplay with
        | underStack => simp only [penalise, penalty, penalised, kind, settle_eq_put (r := some e) running h]; rfl
        | takeBack => simp only [penalise, penalty, penalised, kind]; exact refused_eq running
        | fine => simp only [penalise, penalty, penalised, kind, setSeat_eq_put (r := some e) running]; rfl
        | custom => exact absurd kind (b.misplay _ _)
      · exact refused_eq running

theorem judge_eq (b : BuiltIn R) (running : σ.over = false) (h : i < σ.players.length) (mine : m.isBy i) :
    judge R σ m = (effect R σ i m).ruling σ i := by
  cases m <;> simp only [Move.isBy, Move.seats, List.cons.injEq, and_true] at mine <;> subst mine
  case play => simpa [effect] using judgePlay_eq b running h
  all_goals
    simp only [judge, effect]
    cases whyNot R σ _ <;> simp only
    case some => exact refused_eq running
  case call i =>
    have : σ.players.set i (σ.seat i) = σ.players := congrArg Position.players setSeat_seat
    simp [Effect.ruling, Position.put, this]
  case flip | recycle => simp only [setSeat_eq_put (r := none) running]; rfl
  case refill | build => simp only [settle_eq_put (r := none) running h]; rfl

theorem otherSeatsAreUntouched : Statement.OtherSeatsAreUntouched := by
  intro R σ m i j b h mine other
  cases over : σ.over
  · rw [after, judge_eq b over h mine]; exact seat_put_ne other
  · rw [after, (frozen R σ over).1]

end Ligretto
