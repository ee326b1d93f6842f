import Proofs.Progress

/-! A stalemate is dead exactly when it outlasts every repeat of the remedy. -/

namespace Ligretto
variable {R : Rules} {σ τ : Position} {p q : Player} {c : Card} {i : Nat} {s : Bool}

theorem useful_congr (centre : τ.centre = σ.centre) (row : q.row = p.row) :
    wanted R τ = wanted R σ ∧ rows R q = rows R p ∧ useful R τ = useful R σ := by
  have w : wanted R τ = wanted R σ := by funext c; simp only [wanted, centre]
  exact ⟨w, by simp only [rows, row], by funext _ _ _; simp only [useful, w]⟩

theorem dead_iff :
    dead R σ ↔ σ.over = false ∧ ∀ i < σ.players.length, ¬hasWayOut R σ (σ.seat i) ∧ ¬hope R σ (σ.seat i) := by
  simp only [dead, stuck, Bool.and_eq_true, Bool.not_eq_true', List.any_eq_false, mem_players]
  grind

theorem hope_eq (b : BuiltIn R) (kind : R.stalemate ≠ .rotateStack) :
    hope R σ p = (p.hand ++ p.discard).any (useful R σ (rows R p) · .discard) := by
  have := b.stalemate
  unfold hope; split <;> simp_all

theorem hopeless_hand (b : BuiltIn R) (kind : R.stalemate ≠ .rotateStack) (centre : τ.centre = σ.centre)
    (row : q.row = p.row) (stack : q.stack = p.stack) (perm : (q.hand ++ q.discard).Perm (p.hand ++ p.discard))
    (h : ¬hasWayOut R σ p ∧ ¬hope R σ p) : ¬hasWayOut R τ q ∧ ¬hope R τ q := by
  have shown c (h : c ∈ shows R τ q) := perm.mem_iff.1 (((mem_shows b).1 h).mem b)
  obtain ⟨w, r, u⟩ := useful_congr (R := R) centre row
  simp only [hasWayOut, hope_eq b kind, w, r, u, stack, perm.any_eq, Bool.or_eq_true, not_or] at h ⊢
  exact ⟨⟨h.1.1, fun any => let ⟨c, a, b⟩ := List.any_eq_true.1 any; h.2 (List.any_eq_true.2 ⟨c, shown c a, b⟩)⟩, h.2⟩

theorem hopeless_stack {x} (b : BuiltIn R) (kind : R.stalemate = .rotateStack) (centre : τ.centre = σ.centre)
    (singles : τ.singles = σ.singles) (perm : List.Perm x p.stack) (h : ¬hasWayOut R σ p ∧ ¬hope R σ p) :
    ¬hasWayOut R τ { p with stack := x } ∧ ¬hope R τ { p with stack := x } := by
  have shown c (h : c ∈ shows R τ { p with stack := x }) : c ∈ shows R σ p :=
    (mem_shows b).2 (singles ▸ ((mem_shows b).1 h).elsewhere p.stack p.row)
  obtain ⟨w, r, u⟩ := useful_congr (R := R) (p := p) (q := { p with stack := x }) centre rfl
  simp only [hasWayOut, hope, kind, w, r, u, perm.any_eq, Bool.or_eq_true, not_or] at h ⊢
  obtain ⟨⟨⟨⟨⟨full, gap⟩, top⟩, _⟩, flips⟩, none⟩ := h
  refine ⟨⟨⟨⟨⟨fun e => full ?_, gap⟩, top⟩, fun any => ?_⟩, fun any => ?_⟩, none⟩
  · simpa [of_decide_eq_true e] using perm
  · obtain ⟨c, a, b⟩ := (Option.any_eq_true _ _).1 any
    exact none (List.any_eq_true.2 ⟨c, perm.mem_iff.1 (List.mem_of_head? a), b⟩)
  · obtain ⟨c, a, b⟩ := List.any_eq_true.1 any
    exact flips (List.any_eq_true.2 ⟨c, shown c a, b⟩)

@[simp] theorem each_length {f} : (σ.each f).players.length = σ.players.length := by simp [Position.each]

theorem stays_dead (b : BuiltIn R) (d : dead R σ) (h : Remedied R σ τ) : dead R τ := by
  induction h with
  | never => exact d
  | @again τ H _ shuffled ih =>
    obtain ⟨running, quiet⟩ := dead_iff.1 ih
    have hands (f : Nat → Player → Pile) (kind : R.stalemate ≠ .rotateStack)
        (perm : ∀ i < τ.players.length, (f i (τ.seat i)).Perm ((τ.seat i).hand ++ (τ.seat i).discard)) :
        dead R (τ.each fun i p => { p with hand := f i p, discard := [] }) :=
      dead_iff.2 ⟨running, fun i h => by
        rw [each_length] at h; rw [seat_each h]
        exact hopeless_hand (σ := τ) (p := τ.seat i) b kind rfl rfl rfl (by simpa using perm i h) (quiet i h)⟩
    cases kind : R.stalemate <;> simp only [remedy, kind, Bool.false_eq_true, if_false, if_true]
    case reshuffle | endRound => exact hands (fun i _ => H.getD i []) (by simp [kind]) (of_decide_eq_true shuffled).2
    case rotateHand =>
      exact hands (fun _ p => rotate (p.discard.reverse ++ p.hand)) (by simp [kind]) fun _ _ =>
        rotate_perm.trans (List.perm_append_comm.trans ((List.reverse_perm _).append_left _))
    case rotateStack =>
      refine dead_iff.2 ⟨running, fun i h => ?_⟩
      rw [each_length] at h; rw [seat_each h]
      exact hopeless_stack (σ := τ) b kind rfl rfl rotate_perm (quiet i h)
    case flipSingles =>
      exact dead_iff.2 ⟨running, fun i h =>
        hopeless_hand (σ := τ) (p := τ.seat i) b (by simp [kind]) rfl rfl rfl (.refl _) (quiet i h)⟩
    case custom => exact absurd kind (b.stalemate _ _ _)

/-- Repeating the remedy can leave seat `i` with the cards `p`. -/
def Brings (R : Rules) (σ : Position) (i : Nat) (p : Player) : Prop :=
  ∃ τ, Remedied R σ τ ∧ τ.centre = σ.centre ∧ i < τ.players.length ∧ τ.seat i = p

theorem Brings.again {f : Player → Player} (h : Brings R σ i p) (other : R.stalemate ≠ .endRound)
    (kind : ∀ τ H, remedy R τ H = τ.each fun _ => f) : Brings R σ i (f p) := by
  obtain ⟨τ, so, centre, lt, rfl⟩ := h
  have := so.again _ isReshuffle_unshuffled
  rw [if_neg (by split <;> simp_all), kind] at this
  exact ⟨_, this, centre, by simpa, seat_each lt⟩

theorem cuts {P : Pile → Prop} (step : ∀ x, P x → P (rotate x)) (a b : Pile) (h : P (a ++ b)) : P (b ++ a) := by
  induction a generalizing b with
  | nil => simpa using h
  | cons c a ih => simpa using ih (b ++ [c]) (by simpa [rotate] using step _ h)

theorem singles_show_all (b : BuiltIn R) (h : c ∈ p.hand ++ p.discard) : CanShow R true p c := by
  have one {p : Player} {a x} (e : p.hand = a :: x) : turn R true p = { p with hand := x, discard := a :: p.discard } := by
    simp [turn, b.flip, Flipping.turn, e]
  have step {p : Player} {a x} (e : p.hand = a :: x) (h : CanShow R true (turn R true p) c) : CanShow R true p c :=
    h.step (by simp [nextFlip, e])
  have fromHand (x : Pile) (h : c ∈ x) : ∀ p : Player, p.hand = x → CanShow R true (turn R true p) c := by
    induction h with
    | head => exact fun p e => one e ▸ canShow_top rfl
    | @tail a x mem ih =>
      intro p e
      obtain ⟨_, _, e'⟩ := List.exists_cons_of_ne_nil (List.ne_nil_of_mem mem)
      rw [one e]; exact step e' (ih _ rfl)
  induction e : p.hand generalizing p with
  | cons a x ih => exact step e (ih (by rw [one e]; simp [e] at h ⊢; grind) (by rw [one e]))
  | nil =>
    simp only [e, List.nil_append] at h
    by_cases shuffles : R.recycle.shuffles
    · exact ⟨p, .here _, by simpa [faces, e, shuffles]⟩
    · refine (fromHand _ ?_ (gather R p none) rfl).step (by simp [nextFlip, e, shuffles, List.ne_nil_of_mem h])
      simpa [gather, shuffles] using (newHand_perm b.recycle _).mem_iff.2 h

theorem way_out_of_shown (b : BuiltIn R) (centre : τ.centre = σ.centre) (row : q.row = p.row)
    (shown : CanShow R τ.singles q c) (use : useful R σ (rows R p) c .discard) : hasWayOut R τ q := by
  obtain ⟨_, r, u⟩ := useful_congr (R := R) centre row
  simp only [hasWayOut, r, u, Bool.or_eq_true]
  exact .inr (List.any_eq_true.2 ⟨c, (mem_shows b).2 shown, use⟩)

theorem first_flip_shows {h : Pile} (mem : h ≠ [])
    (top : ∀ p : Player, (turn R s { p with hand := h, discard := [] }).discard.head? = some c) :
    CanShow R s { p with hand := h, discard := [] } c := (canShow_top (top p)).step (by simp [nextFlip, mem])

theorem hope_comes_true (b : BuiltIn R) (count : 1 ≤ R.flip.count) (lt : i < σ.players.length)
    (h : hope R σ (σ.seat i)) : ∃ τ, Remedied R σ τ ∧ i < τ.players.length ∧ hasWayOut R τ (τ.seat i) := by
  have start : Brings R σ i (σ.seat i) := ⟨σ, .never σ, rfl, lt, rfl⟩
  cases kind : R.stalemate <;> simp only [hope, kind, List.any_eq_true] at h <;> obtain ⟨c, mem, use⟩ := h
  case custom => exact absurd kind (b.stalemate _ _ _)
  case reshuffle | endRound =>
    obtain ⟨hand, perm, top⟩ := some_shuffle_shows b.flip count mem σ.singles
    have shuffled : isReshuffle σ ((unshuffled σ).set i hand) := by
      refine decide_eq_true ⟨by simp [unshuffled], fun j hj => ?_⟩
      by_cases e : i = j
      · subst e; simpa [unshuffled, hj] using perm
      · simp [unshuffled, hj, e, Position.seat]
    have so := (Remedied.never (R := R) σ).again _ shuffled
    simp only [remedy, kind, Bool.false_eq_true, if_false, if_true] at so
    refine ⟨_, so, by simpa, ?_⟩
    rw [seat_each lt, show ((unshuffled σ).set i hand).getD i [] = hand by simp [unshuffled, lt]]
    exact way_out_of_shown (σ := σ) (p := σ.seat i) b rfl rfl
      (first_flip_shows (List.ne_nil_of_mem (perm.mem_iff.2 mem)) top) use
  case flipSingles =>
    have so := (Remedied.never (R := R) σ).again _ isReshuffle_unshuffled
    simp only [remedy, kind, Bool.false_eq_true, if_false] at so
    exact ⟨_, so, lt, way_out_of_shown (σ := σ) (p := σ.seat i) b rfl rfl (singles_show_all b mem) use⟩
  case rotateStack =>
    obtain ⟨x, y, e⟩ := List.append_of_mem mem
    obtain ⟨τ, so, centre, lt, seat⟩ := cuts (P := fun x => Brings R σ i { σ.seat i with stack := x })
      (fun x h => h.again (f := fun p => { p with stack := rotate p.stack }) (by simp [kind]) (by simp [remedy, kind]))
      x (c :: y) (e ▸ start)
    obtain ⟨_, r, u⟩ := useful_congr (R := R) (p := σ.seat i) (q := τ.seat i) centre (by rw [seat])
    exact ⟨τ, so, lt, by simp only [hasWayOut, r, u]; simp [seat, use]⟩
  case rotateHand =>
    have again {p} (h : Brings R σ i p) :=
      h.again (f := fun p => { p with hand := rotate (p.discard.reverse ++ p.hand), discard := [] })
        (by simp [kind]) (by simp [remedy, kind])
    have cut := cuts (P := fun x => Brings R σ i { σ.seat i with hand := x, discard := [] }) fun x h => again h
    obtain ⟨x, y, e⟩ := List.append_of_mem (show c ∈ rotate ((σ.seat i).discard.reverse ++ (σ.seat i).hand) from
      rotate_perm.mem_iff.2 (by simpa [or_comm] using mem))
    obtain ⟨below, above, e', top⟩ := some_cut_shows b.flip count c (y ++ x) σ.singles
    have onTop := cut x (c :: y) (e ▸ again start)
    rw [List.cons_append, e'] at onTop
    obtain ⟨τ, so, centre, lt, seat⟩ := cut (c :: below) above onTop
    have singles : τ.singles = σ.singles := by
      clear centre lt seat
      induction so with
      | never => rfl
      | again _ _ _ ih => simpa [remedy, kind, Position.each] using ih
    exact ⟨τ, so, lt, way_out_of_shown (p := σ.seat i) b centre (by rw [seat])
      (seat ▸ singles ▸ first_flip_shows (by simp) top) use⟩

theorem deadBySearch : Statement.DeadBySearch := by
  refine fun R σ b count => ⟨fun d τ h => ?_, fun always => ?_⟩
  · exact (Bool.and_eq_true_iff.1 (stays_dead b d h)).1
  · simp only [dead, always σ (.never σ), Bool.true_and, Bool.not_eq_true', List.any_eq_false, mem_players]
    rintro _ ⟨i, lt, rfl⟩ h
    obtain ⟨τ, so, lt, out⟩ := hope_comes_true b count lt h
    have := always τ so
    simp only [stuck, Bool.and_eq_true, Bool.not_eq_true', List.any_eq_false] at this
    exact this.2 _ (mem_players.2 ⟨i, lt, rfl⟩) out

end Ligretto
