import Proofs.Inference
import Proofs.Players

/-! Every move keeps a position valid, and the centre only grows. -/

namespace Ligretto
variable {R : Rules} {σ τ υ : Position} {i a b : Nat} {c : Card} {x : List Owned}

/-- `τ` is a valid position of the same table, with `k` more cards on the piles of `σ`. -/
structure Grows (R : Rules) (σ τ : Position) (k : Nat) : Prop where
  valid : valid R τ
  table : τ.players.length = σ.players.length
  piles : ∀ x ∈ σ.centre, ∃ y ∈ τ.centre, x <:+ y
  cards : τ.centre.flatten.length = σ.centre.flatten.length + k

theorem Keeps.grows (k : Keeps R σ τ) (v : Ligretto.valid R σ) : Grows R σ τ 0 :=
  ⟨k.valid v, k.table, fun x h => ⟨x, k.centre ▸ h, List.suffix_refl _⟩, by rw [k.centre]; rfl⟩

theorem Grows.trans (f : Grows R σ τ a) (g : Grows R τ υ b) : Grows R σ υ (a + b) where
  valid := g.valid
  table := g.table.trans f.table
  piles x h := let ⟨y, hy, xy⟩ := f.piles x h; let ⟨z, hz, yz⟩ := g.piles y hy; ⟨z, hz, xy.trans yz⟩
  cards := by rw [g.cards, f.cards, Nat.add_assoc]

theorem keeps_settle (l : Lawful R) (v : valid R σ) (h : i < σ.players.length) : Keeps R σ (settle R σ i) := by
  have filled := (keeps_iff v).2 ⟨l.refill σ i v h, rfl⟩
  unfold settle finish
  split
  · exact filled.trans (keeps_call (filled.valid v) (by simpa))
  · exact filled

theorem Keeps.settle (k : Keeps R σ τ) (l : Lawful R) (v : Ligretto.valid R σ) (h : i < σ.players.length) :
    Keeps R σ (settle R τ i) := k.trans (keeps_settle l (k.valid v) (k.table ▸ h))

theorem flatten_land {centre : List (List Owned)} (hx : x ∈ [] :: centre) (o : Owned) :
    ((o :: x) :: centre.erase x).flatten.Perm (o :: centre.flatten) := by
  by_cases h : x ∈ centre
  · exact .cons o (List.perm_cons_erase h).flatten.symm
  · rw [List.erase_of_not_mem h, (List.mem_cons.1 hx).resolve_right h]; exact .refl _

theorem pile_ascends (v : valid R σ) (hx : x ∈ [] :: σ.centre) (f : fits R c x) :
    (∀ a ∈ ⟨c, i⟩ :: x, a.card.suit = c.suit) ∧
    (⟨c, i⟩ :: x).reverse.map (num R ·.card) = List.range' 1 (x.length + 1) := by
  cases x with
  | nil => simpa [fits, misfit] using f
  | cons t x =>
    obtain ⟨_, suits, numbers⟩ := v.piles (t :: x) (by simpa using hx)
    have : c.suit = t.card.suit ∧ num R c = num R t.card + 1 := by simp [fits, misfit] at f; grind
    have top : num R t.card = 1 + x.length := by
      simpa [List.range'_concat] using congrArg List.getLast? numbers
    refine ⟨by grind, ?_⟩
    rw [List.reverse_cons, List.map_append, numbers, List.range'_concat (n := (t :: x).length)]
    simp; omega

theorem grows_land (l : Lawful R) (v : valid R σ) (h : i < σ.players.length) (shown : c ∈ inPlay (σ.seat i))
    (hx : x ∈ [] :: σ.centre) (f : fits R c x) : Grows R σ (land R σ i c x) 1 := by
  let s := σ.setSeat i ((σ.seat i).without c)
  let τ : Position := { s with centre := (⟨c, i⟩ :: x) :: σ.centre.erase x, singles := false }
  have table : τ.players.length = σ.players.length := setSeat_length
  have centre : τ.centre.flatten.Perm (⟨c, i⟩ :: σ.centre.flatten) := flatten_land hx _
  have mine : τ.seat i = (σ.seat i).without c := seat_setSeat_self h
  have others {j} (e : j ≠ i) : τ.seat j = σ.seat j := seat_setSeat_ne e
  have at_hand := atHand_of_inPlay shown
  have v' : valid R τ := {
    table := table ▸ v.table
    cards := fun j hj => by
      refine ((((centre.filter _).map _).append_left _).trans ?_).trans (v.cards j (table ▸ hj))
      by_cases e : j = i
      · subst e
        refine List.perm_iff_count.2 fun d => ?_
        have := count_without at_hand d
        rw [run_of_inPlay shown (v.row_nodup h)] at this
        rw [List.filter_cons_of_pos (by simp), mine]
        simp only [landed, List.map_cons, List.count_append, List.count_cons, List.count_nil] at this ⊢
        omega
      · rw [List.filter_cons_of_neg (by simpa using Ne.symm e), others e]; exact .refl _
    rows := fun j hj => by
      rw [table] at hj ⊢
      by_cases e : j = i
      · subst e; rw [mine]; exact ⟨without_slots.trans (v.rows j h).1, (built_without at_hand (v.built h)).1⟩
      · rw [others e]; exact v.rows j hj
    piles := fun y hy => by
      rcases List.mem_cons.1 hy with rfl | hy
      · obtain ⟨suits, numbers⟩ := pile_ascends (i := i) v hx f
        exact ⟨nofun, fun a ha b hb => (suits a ha).trans (suits b hb).symm, numbers⟩
      · exact v.piles y (List.mem_of_mem_erase hy)
    owners := fun o ho => by
      rw [table]
      exact (List.mem_cons.1 (centre.mem_iff.1 ho)).elim (· ▸ h) (v.owners o)
    caller := table ▸ v.caller }
  have grows : Grows R σ τ 1 := by
    refine ⟨v', table, fun y hy => ?_, centre.length_eq⟩
    by_cases e : y = x
    · exact ⟨_, .head _, e ▸ List.suffix_cons _ _⟩
    · exact ⟨y, .tail _ ((List.mem_erase_of_ne e).2 hy), List.suffix_refl _⟩
  exact grows.trans ((keeps_settle l v' (table ▸ h)).grows v')

theorem keeps_penalise (l : Lawful R) (v : valid R σ) (running : σ.over = false) (h : i < σ.players.length)
    (shown : c ∈ inPlay (σ.seat i)) : Keeps R σ (penalise R σ i c) := by
  have k := (keeps_iff v).2 (l.misplay σ i c v (by simp [running]) h shown)
  simp only [penalise]
  repeat' split
  all_goals first | exact k | exact k.settle l v h

theorem grows_play {m : Play} (l : Lawful R) (v : valid R σ) (h : m.seat < σ.players.length) :
    Grows R σ (judgePlay R σ m).position (if (judgePlay R σ m).refusal = none then 1 else 0) := by
  have outcome := playOutcome R σ m
  generalize judgePlay R σ m = r at outcome
  cases outcome with
  | lands x _ shown hx f => exact grows_land l v h shown hx f
  | misplay e running shown => exact (keeps_penalise l v running h shown).grows v
  | refused => exact (Keeps.refl v).grows v

theorem grows_race {B} {ms : List Play} (l : Lawful R) (v : valid R σ) (h : ∀ m ∈ ms, m.seat < σ.players.length) :
    Grows R σ (raceTurns R B σ ms).position ((raceTurns R B σ ms).plays.countP (·.2 = none)) := by
  induction ms generalizing σ with
  | nil => exact (Keeps.refl v).grows v
  | cons m ms ih =>
    have first : Grows R σ (raceTurn R B σ m).position (if (raceTurn R B σ m).refusal = none then 1 else 0) := by
      unfold raceTurn
      split
      · exact (Keeps.refl v).grows v
      · exact grows_play l v (h m (.head _))
    have := first.trans (ih first.valid fun q hq => first.table ▸ h q (.tail _ hq))
    simpa only [raceTurns, List.countP_cons, decide_eq_true_eq, Nat.add_comm] using this

theorem gather_perm {h}
    (keeps : ∀ cards : Pile, cards.Perm (σ.seat i).discard → cards ≠ [] → (newHand R cards).Perm cards)
    (ok : whyNotRecycle R σ i h = none) :
    (σ.seat i).hand = [] ∧ (gather R (σ.seat i) h).hand.Perm (σ.seat i).discard := by
  simp only [whyNotRecycle] at ok
  have given : (if R.recycle.shuffles then h.getD [] else (σ.seat i).discard).Perm (σ.seat i).discard := by
    split
    · have : h.any (·.isPerm (σ.seat i).discard) := by grind
      cases h <;> simp_all [List.isPerm_iff]
    · exact .refl _
  have some : (σ.seat i).discard ≠ [] := by grind
  exact ⟨by grind, (keeps _ given fun e => some (e ▸ given).symm.eq_nil).trans given⟩

theorem keeps_flip (l : Lawful R) (v : valid R σ) (h : i < σ.players.length) (full : (σ.seat i).hand ≠ []) :
    Keeps R σ (σ.setSeat i (turn R σ.singles (σ.seat i))) :=
  keeps_setSeat v (keeps_hand (v.built h) (l.flip σ i _ v rfl full))

theorem grows_judge (l : Lawful R) (v : valid R σ) {m : Move} (h : m.atTable σ) :
    Grows R σ (after R σ m) (landings m (judge R σ m)) := by
  by_cases isPlay : ∃ q, m = .play q
  · obtain ⟨q, rfl⟩ := isPlay
    simpa only [after, landings, judge_play] using grows_play l v (h q.seat (.head _))
  cases ok : whyNot R σ m with
  | some e =>
    rw [after, Rule.Refuse ok fun q e => absurd ⟨q, e⟩ isPlay]
    cases m <;> exact (Keeps.refl v).grows v
  | none =>
    have running := running_of_no_objection ok
    have why := ok
    simp only [whyNot, running, Bool.false_eq_true, if_false] at why
    unfold after
    cases m with
    | play q => exact absurd ⟨q, rfl⟩ isPlay
    | race ms =>
      rw [Rule.Race ok]
      exact grows_race l v fun q hq => h _ (List.mem_map_of_mem ((l.collision ms (by simpa using why)).mem_iff.1 hq))
    | flip i => rw [Rule.Flip ok]; exact (keeps_flip l v (h i (.head _)) (by grind [whyNotFlip])).grows v
    | recycle i hand =>
      have hi := h i (.head _)
      obtain ⟨empty, same⟩ := gather_perm (l.recycle σ i · v) why
      have k : Keeps R σ (σ.setSeat i (gather R (σ.seat i) hand)) :=
        keeps_setSeat v (keeps_hand (v.built hi) (by rw [empty, List.append_nil]; exact same))
      have some : (σ.seat i).discard ≠ [] := by grind [whyNotRecycle]
      have flipped := keeps_flip (i := i) l (k.valid v) (k.table ▸ hi)
      rw [seat_setSeat_self hi, setSeat_setSeat] at flipped
      rw [Rule.Recycle ok]
      dsimp only
      split
      · exact (k.trans (flipped fun e => some (e ▸ same).symm.eq_nil)).grows v
      · exact k.grows v
    | refill i k =>
      have hi := h i (.head _)
      rw [Rule.Refill ok]
      exact ((keeps_setSeat v (keeps_draw (v.built hi) (by grind [whyNotRefill]))).settle l v hi).grows v
    | build i c k =>
      have hi := h i (.head _)
      rw [Rule.Build ok]
      exact ((keeps_setSeat v (keeps_shift (v.built hi) why)).settle l v hi).grows v
    | call i => rw [Rule.Call ok]; exact (keeps_call v (h i (.head _))).grows v
    | stalemate H =>
      by_cases d : dead R σ
      · rw [Rule.StalemateDead d]; exact (keeps_end v).grows v
      · rw [Rule.StalemateRemedy ok d]
        refine ((keeps_iff v).2 (l.stalemate σ _ v (by simp [running]) ?_ d fun s => ?_)).grows v
        all_goals cases H <;> grind [whyNotStalemate]

theorem preservation : Statement.Preservation := fun _ _ _ l v h => (grows_judge l v h).valid

theorem centreGrows : Statement.CentreGrows := fun _ _ _ l v h =>
  ⟨(grows_judge l v h).piles, (grows_judge l v h).cards⟩

theorem dealIsValid : Statement.DealIsValid := by
  intro R S σ ⟨least, most, fresh, seats⟩
  have centre : σ.centre = [] := by rw [fresh]
  have caller : σ.caller = none := by rw [fresh]
  refine ⟨⟨least, most⟩, fun i h => ?_, fun i h => ?_, ?_, ?_, ?_⟩
  · simpa [landed, centre] using (seats i h).1
  · obtain ⟨_, _, slots, single, _⟩ := seats i h
    exact ⟨slots, fun x hx => by obtain ⟨c, rfl⟩ := List.length_eq_one_iff.1 (single x hx); rfl⟩
  all_goals simp [pilesAscendInOneColour, centre, caller]

theorem shufflesGiveADeal : Statement.ShufflesGiveADeal := by
  intro R S decks least most room shuffled
  have n : (deal R S decks).players.length = decks.length := by simp [deal]
  refine ⟨n ▸ least, n ▸ most, rfl, fun i h => ?_⟩
  rw [n] at h ⊢
  have perm := shuffled decks[i] (List.getElem_mem h)
  have size : stackSize R S decks.length i + slots R decks.length ≤ decks[i].length := by
    rw [perm.length_eq, stackSize]; omega
  have singles (x : Pile) : (x.map ([·])).flatten = x := by induction x <;> simp [*]
  simp only [deal, Position.seat, List.getD_eq_getElem?_getD, List.getElem?_mapIdx, List.getElem?_eq_getElem h,
    Option.map_some, Option.getD_some, Player.cards, singles, List.append_assoc, List.append_nil,
    List.take_append_drop, List.length_map, List.length_take, List.length_drop, List.forall_mem_map]
  exact ⟨perm, by omega, by omega, by simp⟩

theorem reachableIsValid : Statement.ReachableIsValid := fun R σ l r =>
  have v : valid R σ := by
    induction r with
    | deal d => exact dealIsValid _ _ _ d
    | move m _ h v => exact preservation _ _ m l v h
  ⟨v, v.cards, v.piles⟩

end Ligretto
