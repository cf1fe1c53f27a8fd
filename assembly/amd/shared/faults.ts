/** The rules of a machine program in SSA form, as the verifier reports them. */
export enum ProgramFault {
  None,
  EdgesDisagree,
  CriticalEdge,
  BackwardEdge,
  WrongLoopDepth,
  WrongFloatMode,
  WrongShape,
  NoEmptyExit,
  Misplaced,
  WrongPhi,
  DefinedTwice,
  NotDominated,
  WrongBank,
  BusOverflow,
}
