import Proofs.Effect

/-! Only a penalty grows a stack. -/

namespace Ligretto
variable {R : Rules} {σ τ : Position} {i : Nat} {p : Player} {c : Card}

theorem fill_stack (b : BuiltIn R) (p : Player) : (fill R p).stack.length ≤ p.stack.length :=
  fill_induction (·.stack.length ≤ p.stack.length) b.refill (Nat.le_refl _) fun _ _ h _ => by simp [draw]; omega

theorem without_stack (p : Player) (c : Card) : (p.without c).stack.length ≤ p.stack.length := by
  unfold Player.without; split <;> simp

/-- Seat `i`'s stack is no longer in `τ` than in `σ`, unless by the one card of a misplay that `happened`. -/
def StackBound (R : Rules) (σ τ : Position) (i : Nat) (happened : Play → Code → Prop) : Prop :=
  (τ.seat i).stack.length ≤ (σ.seat i).stack.length ∨ R.misplay = .underStack ∧
    (τ.seat i).stack.length = (σ.seat i).stack.length + 1 ∧ ∃ q e, q.seat = i ∧ e.isMisplay ∧ happened q e

theorem stack_of_own_move {m : Move} (b : BuiltIn R) (h : i < σ.players.length) (mine : m.isBy i) :
    StackBound R σ (after R σ m) i fun q e => m = .play q ∧ (judge R σ m).refusal = some e := by
  cases over : σ.over
  case true => rw [after, (frozen R σ over).1]; exact .inl (Nat.le_refl _)
  simp only [StackBound, after, judge_eq b over h mine, Effect.ruling, seat_put_self h]
  cases m <;> simp only [Move.isBy, Move.seats, List.cons.injEq, and_true] at mine <;> subst mine
  case play q =>
    have taken := without_stack (σ.seat q.seat) q.card
    have landed := Nat.le_trans (fill_stack b _) taken
    simp only [effect, playEffect]
    split; exact .inl landed
    split; exact .inl landed
    split
    case isFalse => exact .inl (Nat.le_refl _)
    next e _ _ _ misplay =>
      unfold penalised
      split
      next kind =>
        refine Classical.or_iff_not_imp_left.2 fun grew => ⟨kind, ?_, q, e, rfl, misplay, rfl, rfl⟩
        refine Nat.le_antisymm (Nat.le_trans (fill_stack b _) ?_) (Nat.lt_of_not_le grew)
        simpa using taken
      all_goals exact .inl (Nat.le_refl _)
  all_goals
    left
    simp only [effect]
    cases whyNot R σ _ <;> simp only [Nat.le_refl, turn_stack]
  case recycle.none => split <;> exact Nat.le_refl _
  case refill.none => exact Nat.le_trans (fill_stack b _) (by simp [draw])
  case build.none => exact Nat.le_trans (fill_stack b _) (without_stack _ _)

theorem stack_of_turn {B} {m : Play} (b : BuiltIn R) (h : m.seat < σ.players.length) :
    let r := raceTurn R B σ m
    r.position.players.length = σ.players.length ∧ (∀ j ≠ m.seat, r.position.seat j = σ.seat j) ∧
    StackBound R σ r.position m.seat fun q e => q = m ∧ r.refusal = some e := by
  simp only [raceTurn]
  split
  · exact ⟨rfl, fun _ _ => rfl, .inl (Nat.le_refl _)⟩
  have mine : (Move.play m).isBy m.seat := rfl
  rw [← judge_play]
  refine ⟨?_, fun j => otherSeatsAreUntouched R σ _ _ j b h mine, ?_⟩
  · cases over : σ.over
    · rw [judge_eq b over h mine]; exact put_length
    · rw [(frozen R σ over).1]
  · have := stack_of_own_move b h mine
    simp only [StackBound, after] at this ⊢; grind

theorem stack_of_race {B} {ms : List Play} (b : BuiltIn R) (h : ∀ m ∈ ms, m.seat < σ.players.length)
    (once : (ms.map (·.seat)).Nodup) :
    let r := raceTurns R B σ ms
    (i ∉ ms.map (·.seat) → r.position.seat i = σ.seat i) ∧ StackBound R σ r.position i fun q e => (q, some e) ∈ r.plays := by
  induction ms generalizing σ with
  | nil => exact ⟨fun _ => rfl, .inl (Nat.le_refl _)⟩
  | cons m ms ih =>
    obtain ⟨table, others, own⟩ := stack_of_turn (B := B) b (h m (.head _))
    rw [List.map_cons, List.nodup_cons] at once
    obtain ⟨same, rest⟩ := ih (fun q hq => table ▸ h q (.tail _ hq)) once.2
    simp only [raceTurns, StackBound, List.map_cons, List.mem_cons] at own rest ⊢
    by_cases e : i = m.seat
    · subst e
      rw [same once.1]
      exact ⟨by simp, own.imp id fun ⟨k, n, q, e, s, mis, a, r⟩ => ⟨k, n, q, e, s, mis, .inl (by rw [a, r])⟩⟩
    · rw [others i e] at same rest
      exact ⟨fun h => same fun h' => h (.inr h'),
        rest.imp id fun ⟨k, n, q, e, s, mis, a⟩ => ⟨k, n, q, e, s, mis, .inr a⟩⟩

theorem stack_of_remedy {H} (b : BuiltIn R) (h : i < σ.players.length) :
    ((remedy R σ H).seat i).stack.length = (σ.seat i).stack.length := by
  unfold remedy
  split <;> first | rfl | exact absurd ‹_› (b.stalemate _ _ _) | simp [seat_each h, rotate_perm.length_eq]

theorem onlyAPenaltyGrowsAStack : Statement.OnlyAPenaltyGrowsAStack := by
  intro R σ m i b seated h grew
  have single j (hj : j < σ.players.length) (mine : m.isBy j) := show StackBound R σ (after R σ m) i _ from
    if e : i = j then stack_of_own_move b h (e ▸ mine)
    else .inl (by rw [otherSeatsAreUntouched R σ m j i b hj mine e]; exact Nat.le_refl _)
  cases m with
  | race ms =>
    cases ok : whyNot R σ (.race ms) with
    | some e => simp [after, judge, ok] at grew
    | none =>
      have once : (ms.map (·.seat)).Nodup := by simp only [whyNot] at ok; grind
      rw [after, Rule.Race ok] at grew ⊢
      obtain ⟨k, n, q, e, s, mis, a⟩ := (stack_of_race b
        (fun q hq => seated _ (List.mem_map_of_mem ((order_perm b.collision ms).mem_iff.1 hq)))
        (((order_perm b.collision ms).map _).nodup_iff.2 once)).2.resolve_left (Nat.not_le_of_lt grew)
      exact ⟨k, n, q, e, s, mis, .inr a⟩
  | stalemate H =>
    cases ok : whyNot R σ (.stalemate H) with
    | some e => simp [after, judge, ok] at grew
    | none =>
      by_cases d : dead R σ
      · rw [after, Rule.StalemateDead d] at grew; exact absurd grew (Nat.lt_irrefl _)
      · simp [after, Rule.StalemateRemedy ok d, stack_of_remedy b h] at grew
  | _ =>
    obtain ⟨k, n, q, e, s, mis, a⟩ := (single _ (seated _ (.head _)) rfl).resolve_left (Nat.not_le_of_lt grew)
    exact ⟨k, n, q, e, s, mis, .inl a⟩

end Ligretto
