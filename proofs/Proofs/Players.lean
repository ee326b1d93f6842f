import Proofs.Seats

/-! What each operation does to one player's cards. -/

namespace Ligretto
variable {R : Rules} {p : Player} {c t : Card} {k : Nat} {x y : Pile}

theorem count_set {row : List Pile} (h : k < row.length) (c : Card) :
    (row.set k x).flatten.count c + (row.getD k []).count c = row.flatten.count c + x.count c := by
  induction row generalizing k with
  | nil => cases h
  | cons y row ih =>
    cases k with
    | zero => simp only [List.set_cons_zero, List.flatten_cons, List.count_append, List.getD_cons_zero]; omega
    | succ k =>
      have := ih (Nat.lt_of_succ_lt_succ h)
      simp only [List.set_cons_succ, List.flatten_cons, List.count_append, List.getD_cons_succ]; omega

theorem count_split (n : Nat) (x : Pile) (c : Card) : (x.take n).count c + (x.drop n).count c = x.count c := by
  rw [← List.count_append, List.take_append_drop]

theorem built_append : built R (x ++ c :: y) = (built R (x ++ [c]) && built R (c :: y)) := by
  induction x with
  | nil => simp [built]
  | cons a x ih => cases x <;> simp_all [built, Bool.and_assoc]

theorem built_tail (h : built R (c :: x)) : built R x := by cases x <;> simp_all [built]

theorem built_set {row : List Pile} (h : ∀ y ∈ row, built R y) (hx : built R x) : ∀ y ∈ row.set k x, built R y :=
  fun y hy => (List.mem_or_eq_of_mem_set hy).elim (h y) (· ▸ hx)

theorem slot_mem (h : k < p.row.length) : p.slot k ∈ p.row := by simp [Player.slot, h]

theorem isGap_iff : p.isGap k ↔ k < p.row.length ∧ p.slot k = [] := by
  simp only [Player.isGap, Player.slot]; grind

theorem keeps_draw (b : ∀ x ∈ p.row, built R x) (g : p.isGap k) : KeepsPlayer R p (draw p k) := by
  obtain ⟨h, e⟩ := isGap_iff.1 g
  refine ⟨List.perm_iff_count.2 fun c => ?_, by simp [draw], built_set b (by cases p.stack <;> simp [built])⟩
  have := count_set (x := p.stack.take 1) h c
  have := count_split 1 p.stack c
  simp only [Player.slot] at e
  simp only [draw, Player.cards, List.count_append, e, List.drop_one, List.count_nil] at *
  omega

/-- A built-in refill is some number of draws into gaps. -/
theorem fill_induction (P : Player → Prop) (b : ∀ f, R.refill ≠ .custom f) (start : P p)
    (step : ∀ q k, P q → q.isGap k → P (draw q k)) : P (fill R p) := by
  unfold fill
  split
  · exact List.foldlRecOn _ _ start fun q h k _ => by split; exact step q k h ‹_›; exact h
  · exact start
  · exact absurd ‹_› (b _)

@[simp] theorem turn_row {s} : (turn R s p).row = p.row := rfl
@[simp] theorem turn_stack {s} : (turn R s p).stack = p.stack := rfl

theorem keeps_hand {h d} (b : ∀ x ∈ p.row, built R x) (e : (h ++ d).Perm (p.hand ++ p.discard)) :
    KeepsPlayer R p { p with hand := h, discard := d } :=
  ⟨by simpa only [Player.cards, List.append_assoc] using (e.append_left _).append_left _, rfl, b⟩

theorem rotate_perm : (rotate x).Perm x := by
  simpa only [rotate, List.take_append_drop] using List.perm_append_comm (l₁ := x.drop 1) (l₂ := x.take 1)

/-! ## Taking a card off its pile -/

theorem split_at (h : c ∈ x) : x.takeWhile (· ≠ c) ++ c :: (x.dropWhile (· ≠ c)).tail = x := by
  induction x with
  | nil => cases h
  | cons a x ih => by_cases e : a = c <;> grind [List.takeWhile, List.dropWhile]

theorem slotOf_spec (h : c ∈ p.row.flatten) : slotOf p c < p.row.length ∧ c ∈ p.slot (slotOf p c) := by
  have lt : slotOf p c < p.row.length := List.findIdx_lt_length_of_exists (by simpa using h)
  refine ⟨lt, ?_⟩
  have := List.findIdx_getElem (w := lt)
  simp only [Player.slot, List.getD_eq_getElem?_getD, List.getElem?_eq_getElem lt]
  exact of_decide_eq_true this

/-- The three places that a card can leave, each with what is left. -/
inductive Leaves (p : Player) (c : Card) : Prop
  | stack (x : Pile) : place p c = .stack → p.stack = c :: x →
      p.without c = { p with stack := x } → run p c = [c] → Leaves p c
  | discard (x : Pile) : place p c = .discard → p.discard = c :: x →
      p.without c = { p with discard := x } → run p c = [c] → Leaves p c
  | row (k : Nat) (above below : Pile) : place p c = .row → k < p.row.length → p.slot k = above ++ c :: below →
      c ∉ above → p.without c = { p with row := p.row.set k below } → run p c = above ++ [c] → Leaves p c

/-- `c` is on top of the stack or the discard, or anywhere in the row. -/
def AtHand (p : Player) (c : Card) : Prop := p.stack.head? = some c ∨ p.discard.head? = some c ∨ c ∈ p.row.flatten

theorem mem_inPlay : c ∈ inPlay p ↔ p.stack.head? = some c ∨ p.discard.head? = some c ∨ c ∈ tops p.row := by
  simp [inPlay, tops]

theorem mem_of_mem_tops {α} {a : α} {piles : List (List α)} (h : a ∈ tops piles) : a ∈ piles.flatten :=
  let ⟨_, h⟩ := mem_tops.1 h; List.mem_flatten.2 ⟨_, h, by simp⟩

theorem atHand_of_inPlay (h : c ∈ inPlay p) : AtHand p c := (mem_inPlay.1 h).imp id (.imp id mem_of_mem_tops)

theorem atHand_of_movable (h : c ∈ movable R p) : AtHand p c := by
  unfold movable at h
  split at h
  · simpa [AtHand, tops, or_assoc] using h
  · exact atHand_of_inPlay h

theorem AtHand.leaves (h : AtHand p c) : Leaves p c := by
  by_cases s : p.stack.head? = some c
  · obtain ⟨x, e⟩ := List.head?_eq_some_iff.1 s
    have pl : place p c = .stack := by simp [place, s]
    exact .stack x pl e (by simp [Player.without, pl, e]) (by simp [run, pl])
  by_cases d : p.discard.head? = some c
  · obtain ⟨x, e⟩ := List.head?_eq_some_iff.1 d
    have pl : place p c = .discard := by simp [place, s, d]
    exact .discard x pl e (by simp [Player.without, pl, e]) (by simp [run, pl])
  have pl : place p c = .row := by simp [place, s, d]
  obtain ⟨lt, mem⟩ := slotOf_spec ((h.resolve_left s).resolve_left d)
  refine .row _ _ _ pl lt (split_at mem).symm (fun h => ?_) (by simp [Player.without, pl]) (by simp [run, pl])
  simpa using List.all_eq_true.1 List.all_takeWhile c h

theorem count_without (h : AtHand p c) (d : Card) :
    (p.without c).cards.count d + (run p c).count d = p.cards.count d := by
  rcases h.leaves with ⟨x, _, e, w, r⟩ | ⟨x, _, e, w, r⟩ | ⟨k, above, below, _, lt, e, _, w, r⟩
  · simp only [w, r, Player.cards, e, List.count_append, List.count_cons, List.count_nil]; omega
  · simp only [w, r, Player.cards, e, List.count_append, List.count_cons, List.count_nil]; omega
  · have := count_set (x := below) lt d
    simp only [Player.slot] at e
    simp only [w, r, Player.cards, e, List.count_append, List.count_cons, List.count_nil] at this ⊢; omega

@[simp] theorem without_slots : (p.without c).row.length = p.row.length := by
  unfold Player.without; split <;> simp

theorem built_without (h : AtHand p c) (b : ∀ x ∈ p.row, built R x) :
    (∀ x ∈ (p.without c).row, built R x) ∧ ∃ above, run p c = above ++ [c] ∧ built R (above ++ [c]) := by
  rcases h.leaves with ⟨x, _, _, w, r⟩ | ⟨x, _, _, w, r⟩ | ⟨k, above, below, _, lt, e, _, w, r⟩
  · exact ⟨w ▸ b, [], r, rfl⟩
  · exact ⟨w ▸ b, [], r, rfl⟩
  · have := b _ (slot_mem lt)
    rw [e, built_append, Bool.and_eq_true] at this
    exact ⟨w ▸ built_set b (built_tail this.2), above, r, this.1⟩

theorem slot_without (h : AtHand p c) (other : c ∉ p.slot k) : (p.without c).slot k = p.slot k := by
  rcases h.leaves with ⟨x, _, _, w, _⟩ | ⟨x, _, _, w, _⟩ | ⟨j, above, below, _, _, e, _, w, _⟩
  · rw [w]; rfl
  · rw [w]; rfl
  · have : j ≠ k := by rintro rfl; simp [e] at other
    simp [w, Player.slot, List.getElem?_set_ne this]

theorem run_of_inPlay (h : c ∈ inPlay p) (once : p.row.flatten.Nodup) : run p c = [c] := by
  rcases (atHand_of_inPlay h).leaves with ⟨_, _, _, _, r⟩ | ⟨_, _, _, _, r⟩ | ⟨k, above, below, pl, lt, e, no, _, r⟩
  · exact r
  · exact r
  · obtain ⟨x, hx⟩ := mem_tops.1 (show c ∈ tops p.row by have := mem_inPlay.1 h; grind [place])
    have := pile_unique (a := c) once hx (slot_mem lt) (by simp) (by simp [e])
    cases above <;> grind

/-! ## Building -/

theorem whyNotBuild_none : whyNotBuild R p c k = none ↔ ∃ b, R.building = some b ∧ c ∈ movable R p ∧
    place p c ∈ b.sources ∧ k < p.row.length ∧ c ∉ p.slot k ∧
    (p.slot k = [] ∧ b.gaps ≠ .refill ∧ place p c ≠ .stack ∨ ∃ t x, p.slot k = t :: x ∧ clash R b c t = none) := by
  unfold whyNotBuild
  cases R.building with
  | none => simp
  | some b => cases p.slot k <;> simp only [Option.some.injEq, exists_eq_left'] <;> grind

theorem keeps_shift (b : ∀ x ∈ p.row, built R x) (h : whyNotBuild R p c k = none) : KeepsPlayer R p (shift p c k) := by
  obtain ⟨d, hd, mov, _, lt, other, onto⟩ := whyNotBuild_none.1 h
  have at_hand := atHand_of_movable mov
  obtain ⟨rest, above, r, ba⟩ := built_without at_hand b
  refine ⟨List.perm_iff_count.2 fun a => ?_, by simp [shift], built_set rest ?_⟩
  · have := count_without at_hand a
    have := count_set (row := (p.without c).row) (k := k) (x := run p c ++ (p.without c).slot k) (by simpa) a
    simp only [shift, Player.cards, Player.slot, List.count_append] at *
    omega
  · rw [slot_without at_hand other, r, List.append_assoc, List.singleton_append, built_append, ba]
    rcases onto with ⟨e, _⟩ | ⟨t, x, e, fits⟩
    · simp [e, built]
    · simpa [e, built, liesOn, hd, fits] using b _ (slot_mem lt)

end Ligretto
