// Every subgroup operation, with a third of the lanes inactive.
enable f16;
enable subgroups;
diagnostic(off, subgroup_uniformity);

@group(0) @binding(0) var<storage, read_write> out: array<array<i32, 48>>;
@group(0) @binding(1) var<storage> inputs: array<i32>;

@compute @workgroup_size(128)
fn main(@builtin(local_invocation_index) index: u32, @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) size: u32) {
  let x = inputs[index];
  let factor = select(1, -2, x > 80);
  let row = &out[index];
  row[0] = subgroupBroadcast(x, 5);
  row[1] = subgroupShuffle(x, (lane * 7 + 3) % size);
  row[2] = subgroupShuffle(x, u32(inputs[0]) % size);
  row[3] = subgroupShuffleXor(x, 17);
  row[4] = select(0, subgroupShuffleUp(x, 3), lane >= 3);
  row[5] = select(0, subgroupShuffleDown(x, 3), lane + 3 < size);
  row[6] = quadBroadcast(x, 2);
  row[7] = quadSwapX(x);
  row[8] = quadSwapY(x);
  row[9] = quadSwapDiagonal(x);
  if index % 3 == 0 {
    return;
  }
  row[10] = i32(subgroupElect());
  row[11] = subgroupBroadcastFirst(x);
  row[12] = i32(subgroupBallot(x > 0).x);
  row[13] = i32(subgroupBallot(x > 0).y);
  row[14] = i32(subgroupAll(x > -95));
  row[15] = i32(subgroupAny(x > 95));
  row[16] = subgroupAdd(x);
  row[17] = subgroupInclusiveAdd(x);
  row[18] = subgroupExclusiveAdd(x);
  row[19] = subgroupMul(factor);
  row[20] = subgroupInclusiveMul(factor);
  row[21] = subgroupExclusiveMul(factor);
  row[22] = subgroupMin(x + 200);
  row[23] = subgroupMax(x - 200);
  row[24] = i32(subgroupMin(u32(x)));
  row[25] = i32(subgroupMax(u32(x)));
  row[26] = subgroupAnd(x | 0x550);
  row[27] = subgroupOr(x & 0x155);
  row[28] = subgroupXor(x);
  row[29] = i32(subgroupAdd(f32(x)));
  row[30] = i32(subgroupExclusiveAdd(f32(x)));
  row[31] = i32(subgroupExclusiveMul(f32(factor)));
  row[32] = i32(subgroupMin(f32(x + 200)));
  row[33] = i32(subgroupMax(f32(x - 200)));
  row[34] = i32(subgroupInclusiveAdd(f16(factor)));
  row[35] = i32(subgroupMul(f16(factor)));
  row[36] = i32(subgroupMin(f16(x + 200)));
  row[37] = i32(subgroupMax(f16(x - 200)));
  row[38] = subgroupAdd(inputs[1]);
  row[39] = subgroupExclusiveAdd(inputs[1]);
}
