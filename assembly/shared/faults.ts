/** The rules of the IR, as the verifier reports them broken. */
export const enum Fault {
  None,
  BrokenList,
  BrokenUseList,
  Misplaced,
  MissingTerminator,
  MissingArm,
  WrongTarget,
  LeavesContinuing,
  WrongReachability,
  WrongOperandCount,
  OperandNotVisible,
  PhiMismatch,
  WrongType,
  StaleAnalysis,
}

/** The words of the verifier's answer. */
export const enum Report {
  Fault,
  Op,
  Name,
  FunctionName,
  Size,
}
