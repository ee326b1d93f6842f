import Proofs.Search
import Proofs.Stack

/-! `stuck` in terms of what flips and builds lead to, and the facts about them that both directions need. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {p q : Player} {s : Bool} {c : Card} {i k : Nat} {r : List Pile}

def Useful (R : Rules) (σ : Position) (row : List Pile) (c : Card) (place : Place) : Prop :=
  wanted R σ c ∧ (place = .stack → released R c) ∨
  (∃ b, R.building = some b ∧ place ∈ b.sources) ∧ ∃ r, Leads (nextRows R) row r ∧ ∃ t ∈ tops r, liesOn R c t

inductive WayOut (R : Rules) (σ : Position) (p : Player) : Prop
  | call : p.stack = [] → WayOut R σ p
  | gap (r : List Pile) : Leads (nextRows R) p.row r → [] ∈ r → WayOut R σ p
  | row (r : List Pile) (c : Card) : Leads (nextRows R) p.row r → c ∈ tops r → wanted R σ c → WayOut R σ p
  | stack (c : Card) : p.stack.head? = some c → Useful R σ p.row c .stack → WayOut R σ p
  | discard (c : Card) : CanShow R σ.singles p c → Useful R σ p.row c .discard → WayOut R σ p

theorem useful_iff {place} (b : ∀ x ∈ p.row, built R x) : useful R σ (rows R p) c place ↔ Useful R σ p.row c place := by
  simp [useful, Useful, mem_rows b, Option.any_eq_true, Decidable.imp_iff_not_or]

theorem hasWayOut_iff (l : BuiltIn R) (b : ∀ x ∈ p.row, built R x) : hasWayOut R σ p ↔ WayOut R σ p := by
  simp only [hasWayOut, Bool.or_eq_true, List.any_eq_true, Option.any_eq_true, decide_eq_true_eq, useful_iff b,
    mem_rows b, mem_shows l]
  constructor
  · rintro ((((h | ⟨r, a, b⟩) | ⟨r, a, c, b, w⟩) | ⟨c, a, b⟩) | ⟨c, a, b⟩)
    · exact .call h
    · exact .gap r a b
    · exact .row r c a b w
    · exact .stack c a b
    · exact .discard c a b
  · intro h; cases h <;> grind

theorem stuck_iff (l : BuiltIn R) (v : valid R σ) :
    stuck R σ ↔ σ.over = false ∧ ∀ i < σ.players.length, ¬WayOut R σ (σ.seat i) := by
  have := fun i h => hasWayOut_iff (σ := σ) l (v.built (i := i) h)
  simp only [stuck, Bool.and_eq_true, Bool.not_eq_true', List.any_eq_false, mem_players]
  grind

/-- A way out depends on the rest of the position only through the centre and `singles`. -/
theorem WayOut.congr {τ : Position} (h : WayOut R σ p) (centre : τ.centre = σ.centre) (singles : τ.singles = σ.singles) :
    WayOut R τ p := by
  have w : wanted R τ = wanted R σ := by funext c; simp only [wanted, centre]
  cases h with
  | call h => exact .call h
  | gap r a b => exact .gap r a b
  | row r c a b h => exact .row r c a b (w ▸ h)
  | stack c a b => exact .stack c a (by simpa only [Useful, w] using b)
  | discard c a b => exact .discard c (singles ▸ a) (by simpa only [Useful, w] using b)

theorem CanShow.step (h : CanShow R s q c) (step : q ∈ nextFlip R s p) : CanShow R s p c :=
  let ⟨r, leads, shown⟩ := h; ⟨r, .step step leads, shown⟩

theorem canShow_top (h : p.discard.head? = some c) : CanShow R s p c := by
  obtain ⟨x, e⟩ := List.head?_eq_some_iff.1 h
  exact ⟨p, .here _, by unfold faces; split <;> simp [e]⟩

theorem CanShow.mem (l : BuiltIn R) (h : CanShow R s p c) : c ∈ p.hand ++ p.discard := by
  obtain ⟨q, leads, shown⟩ := h
  refine (flips_keep l leads).2.mem_iff.1 (List.mem_append_right _ ?_)
  unfold faces at shown
  split at shown
  · exact shown
  · exact List.mem_of_mem_take shown

theorem CanShow.elsewhere (h : CanShow R s p c) (x : Pile) (r : List Pile) : CanShow R s { p with stack := x, row := r } c := by
  obtain ⟨q, leads, shown⟩ := h
  induction leads with
  | here => exact ⟨_, .here _, shown⟩
  | step step _ ih =>
    refine (ih shown).step ?_
    simp only [nextFlip] at step ⊢
    repeat' split at step
    all_goals simp only [List.mem_singleton, List.not_mem_nil] at step
    all_goals subst step
    · rw [if_pos ‹_›]; exact .head _
    · rw [if_neg ‹_›, if_neg ‹_›]; exact .head _

/-- A build within the row does not depend on the player's other cards. -/
theorem row_build (h : place p c = .row) :
    whyNotBuild R p c k = whyNotBuild R { row := p.row } c k ∧
    shift p c k = { p with row := (shift { row := p.row } c k).row } := by
  have bare : place { row := p.row } c = .row := rfl
  have movables : c ∈ movable R p ↔ c ∈ movable R { row := p.row } := by
    have : p.stack.head? ≠ some c ∧ p.discard.head? ≠ some c := by grind [place]
    unfold movable; split <;> simp [mem_inPlay, tops, this]
  constructor
  · simp only [whyNotBuild, h, bare, movables]; rfl
  · simp only [shift, Player.without, run, h, bare]; rfl

theorem mem_nextRows {row} : r ∈ nextRows R row ↔
    [] ∉ row ∧ ∃ c k, whyNotBuild R { row } c k = none ∧ (shift { row } c k).row = r := by
  simp [nextRows, mem_builds]

theorem gap_iff : [] ∈ p.row ↔ ∃ k, p.isGap k := by simp [Player.isGap, List.mem_iff_getElem?]

/-- Settling does nothing, or takes cards from the stack into a gap. -/
theorem settle_quiet (b : BuiltIn R) (h : i < σ.players.length) (stack : p.stack ≠ []) :
    settle R (σ.setSeat i p) i = σ.setSeat i p ∨
    [] ∈ p.row ∧ ((settle R (σ.setSeat i p) i).seat i).stack.length < p.stack.length := by
  have := List.length_pos_iff.2 stack
  have filled : fill R p = p ∨ [] ∈ p.row ∧ (fill R p).stack.length < p.stack.length :=
    fill_induction (fun q => q = p ∨ [] ∈ p.row ∧ q.stack.length < p.stack.length) b.refill (.inl rfl)
      fun q k h g => .inr <| by
        rcases h with rfl | ⟨gap, less⟩
        · exact ⟨gap_iff.2 ⟨k, g⟩, by simp [draw]; omega⟩
        · exact ⟨gap, by simp [draw]; omega⟩
  rcases filled with same | ⟨gap, less⟩
  · left; simp [settle, finish, h, same, stack]
  · refine .inr ⟨gap, ?_⟩
    have : (settle R (σ.setSeat i p) i).seat i = (σ.setSeat i (fill R p)).seat i := by
      simp only [settle, finish, setSeat_setSeat, seat_setSeat_self h (p := p)]; split <;> rfl
    rwa [this, seat_setSeat_self h]

theorem valid.step {m : Move} (v : valid R σ) (b : BuiltIn R) (h : i < σ.players.length) (mine : m.isBy i) :
    valid R (after R σ m) :=
  preservation R σ m (builtInKindsAreLawful R b) v (by cases m <;> simp_all [Move.isBy, Move.atTable])

end Ligretto
