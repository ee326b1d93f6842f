import Proofs.Rulings

/-! `legal` lists what is accepted, and needs only the view to do so. -/

namespace Ligretto
variable {R : Rules} {σ τ : Position} {i k : Nat} {p q : Player} {c : Card} {m : Play}

theorem mem_plays : m ∈ plays σ i ↔
    m.seat = i ∧ m.card ∈ inPlay (σ.seat i) ∧ m.time = none ∧ ∀ o ∈ m.onto, o ∈ tops σ.centre := by
  obtain ⟨_, _, onto, _⟩ := m
  cases onto <;> simp [plays] <;> grind

theorem mem_builds : (c, k) ∈ builds R p ↔ whyNotBuild R p c k = none := by
  have := @whyNotBuild_none R p c k
  simp [builds]; grind

/-- A card that is aimed at a present top is never late. -/
theorem not_late (v : valid R σ) (present : ∀ o ∈ m.onto, o ∈ tops σ.centre) :
    whyNot R σ (.play m) ≠ some .tooLate := by
  have misfits c t : misfit R c t ≠ some .tooLate := by cases t <;> grind [misfit]
  cases e : m.onto with
  | none => simp only [whyNot, whyNotPlay, e]; grind
  | some o =>
    obtain ⟨x, hx⟩ := mem_tops.1 (present o e)
    have : fits R m.card (o :: x) = fits R m.card [o] := rfl
    simp only [whyNot, whyNotPlay, e, v.pile_eq hx (.head _), this]; grind

theorem play_refusal (h : whyNot R σ (.play m) ≠ some .tooLate) : (judgePlay R σ m).refusal = whyNot R σ (.play m) := by
  unfold judgePlay
  split
  · simp [*]
  next e why => simp [why, show e ≠ .tooLate by rintro rfl; exact h why]

theorem recycle_in_order {h} (ok : whyNot R σ (.recycle i h) = none) :
    whyNot R σ (.recycle i (some (σ.seat i).discard)) = none := by
  have : (σ.seat i).discard.isPerm (σ.seat i).discard := List.isPerm_iff.2 (.refl _)
  simp only [whyNot, whyNotRecycle, Option.any_some] at ok ⊢; grind

theorem legalIsAccepted : Statement.LegalIsAccepted := by
  intro R σ i m v
  cases m with
  | play m =>
    have shown : whyNot R σ (.play m) = none → m.card ∈ inPlay (σ.seat m.seat) := by
      simp only [whyNot, whyNotPlay]; grind
    have same := fun present => play_refusal (not_late (m := m) v present)
    simp [legal, mem_plays, Move.isBy, Move.seats, Move.isPlain, Acceptable, accepted] at same ⊢
    grind
  | recycle j h =>
    have := @recycle_in_order R σ j
    simp [legal, Move.isBy, Move.seats, Move.isPlain, Acceptable, accepted, refusal_eq]
    grind
  | refill j k =>
    have : whyNot R σ (.refill j k) = none → k < (σ.seat j).row.length := by
      simp only [whyNot, whyNotRefill, isGap_iff]; grind
    simp [legal, Move.isBy, Move.seats, Move.isPlain, Acceptable, accepted, refusal_eq]
    grind
  | build j c k =>
    have : whyNot R σ (.build j c k) = none → whyNotBuild R (σ.seat j) c k = none := by simp only [whyNot]; grind
    simp [legal, mem_builds, Move.isBy, Move.seats, Move.isPlain, Acceptable, accepted, refusal_eq]
    grind
  | _ => simp [legal, Move.isBy, Move.seats, Move.isPlain, Acceptable, accepted, refusal_eq]

/-- All that the objections read of a player. -/
theorem of_seen (h : p.seen = q.seen) : p.stack.head? = q.stack.head? ∧ p.discard.head? = q.discard.head? ∧
    p.row = q.row ∧ (p.stack = [] ↔ q.stack = []) ∧ (p.hand = [] ↔ q.hand = []) ∧
    (p.discard = [] ↔ q.discard = []) := by
  have top {x y : Pile} (h : topShown x = topShown y) : x.head? = y.head? ∧ (x = [] ↔ y = []) := by
    cases x <;> cases y <;> simp_all [topShown]
  have size {x y : Pile} (h : hidden x = hidden y) : x = [] ↔ y = [] := by cases x <;> cases y <;> simp_all [hidden]
  simp only [Player.seen, SeenPlayer.mk.injEq] at h
  obtain ⟨stack, row, hand, discard, _⟩ := h
  exact ⟨(top stack).1, (top discard).1, row, (top stack).2, size hand, (top discard).2⟩

theorem legalDependsOnlyOnTheView : Statement.LegalDependsOnlyOnTheView := by
  intro R σ τ i same
  simp only [view, Sight.mk.injEq] at same
  obtain ⟨players, centre, over, _, _⟩ := same
  have seen j : (σ.seat j).seen = (τ.seat j).seen := by
    have := congrArg (·[j]?.getD (Player.seen {})) players
    simpa only [Position.seat, List.getD_eq_getElem?_getD, List.getElem?_map, Option.getD_map] using this
  have shown j : inPlay (σ.seat j) = inPlay (τ.seat j) := by
    obtain ⟨a, b, c, _⟩ := of_seen (seen j); simp only [inPlay, tops, List.filterMap_cons, a, b, c]
  have places j : place (σ.seat j) = place (τ.seat j) := by
    obtain ⟨a, b, _⟩ := of_seen (seen j); funext c; simp only [place, a, b]
  have play : whyNotPlay R σ = whyNotPlay R τ := by funext m; simp only [whyNotPlay, shown, places, pile, centre]
  have listed : plays σ i = plays τ i := by simp only [plays, shown, centre]
  have waits : held R σ i = held R τ i := by simp only [held, play, listed]
  obtain ⟨stackTop, discardTop, row, stack, hand, discard⟩ := of_seen (seen i)
  have movables : movable R (σ.seat i) = movable R (τ.seat i) := by
    simp only [movable, shown, row, tops, List.filterMap_cons, stackTop, discardTop]
  have build : whyNotBuild R (σ.seat i) = whyNotBuild R (τ.seat i) := by
    funext c k; simp only [whyNotBuild, movables, places, Player.slot, row]; rfl
  have self (x : Pile) : x.isPerm x := List.isPerm_iff.2 (.refl _)
  have recycle :
      whyNot R σ (.recycle i (some (σ.seat i).discard)) = whyNot R τ (.recycle i (some (τ.seat i).discard)) := by
    simp [whyNot, whyNotRecycle, self, over, hand, discard, waits]
  simp only [legal, recycle, listed, builds, movables, build, row]
  congr 1
  refine List.filter_congr fun m h => ?_
  simp only [List.mem_append, List.mem_map, List.mem_cons, List.not_mem_nil, or_false] at h
  rcases h with ((⟨_, _, rfl⟩ | ⟨_, _, rfl⟩) | ⟨_, _, rfl⟩) | rfl | rfl <;>
    refine decide_eq_decide.2 ?_ <;>
    simp [whyNot, over, play, build, whyNotRefill, Player.isGap, row, stack, whyNotFlip, hand, waits]

end Ligretto
