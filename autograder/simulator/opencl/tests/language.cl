// OpenCL C 1.2, with results that are worked out by hand. One group of 32 work-items runs `check`.
// `scratch` has 4096 ints that nothing has written.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifdef __NV_CL_C_VERSION  // NVIDIA's symbols must be ASCII
#define größe size
#define удвоить twice
#endif

#define EXPECT(condition) (failed[__LINE__] |= !(condition))
#define CASE(name) void name(global int* failed, global int* scratch, int id, int zero)

typedef struct { char c; double d; short s[3]; float3 v; } Padded;
typedef struct __attribute__((packed)) { char c; int i; } Packed;
enum Level { low, middle = 5, high };

Padded changed(Padded p) { p.s[2] += p.c; return p; }

CASE(structs) {
  global Padded* mine = (global Padded*)scratch + id;
  mine->c = 2, mine->d = 0.5, mine->v.xyz = (float3)(1, 2, id);
  for (int i = 0; i < 3; ++i) mine->s[i] = i;
  const Padded copy = changed(*mine);
  EXPECT(sizeof copy == 48 && copy.s[2] == 4 && mine->s[2] == 2 && copy.v.z == id);
  global Packed* packed = (global Packed*)(scratch + 512) + id;
  packed->i = id;
  EXPECT(sizeof *packed == 5 && packed->i == id && high == 6);
  union { float f; uchar bytes[4]; } one = {1};
  EXPECT(one.bytes[3] == 0x3f && one.bytes[2] == 0x80);
}

CASE(vectors) {
  int8 v = (int8)(id, (int3)(1, 2, 3), (int4)(4));
  v.hi.even = v.s32;
  v.odd += 10;
  EXPECT(all(v == (int8)(id, 11, 2, 13, 3, 14, 2, 14)));
  const int4 signs = (int4)(zero, -3, 5, 0);
  EXPECT(all((signs < 0 ? -signs : signs) == (int4)(0, 3, 5, 0)) && (signs && signs).z == -1);
  EXPECT(all(shuffle2(v.lo, v.hi, (uint2)(1, 12)) == (int2)(11, 3)));
  EXPECT(all(cross((float3)(1, zero, 0), (float3)(0, 2, 0)) == (float3)(0, 0, 2)));
}

int first_factor(int n) {
  for (int a = 2;; ++a) {
    for (int b = a; a * b <= n; ++b) {
      if (a * b < n) continue;
      return a;
    }
  }
}

CASE(control) {
  int sum = 0;
  switch (id % 3) {
    case 0: sum += 1;
    case 1: sum += 2; break;
    default: sum = 7;
  }
  EXPECT(sum == (id % 3 == 0 ? 3 : id % 3 == 1 ? 2 : 7));
again:
  if (++sum < 9 + id) goto again;
  EXPECT(sum == 9 + id && first_factor(35 + zero) == 5);
}

constant int primes[] = {2, 3, 5}, squares[] = {1, 4, 9};
constant int* constant tables[] = {primes, squares + 1};
constant char odd_text[] = "@a to (%b, !dbg !1 \"";
constant Packed größe = {1, 2};

// LLVM calls the C library's function of this name to clear an array.
int memset(int x) { return x + 1; }

CASE(constants) {
  int cleared[200] = {0};
  EXPECT(memset(cleared[id]) == 1 && größe.i == 2);
  EXPECT(tables[id % 2][1] == (id % 2 ? 9 : 3) && tables[zero] == primes);
  EXPECT(sizeof odd_text == 21 && odd_text[zero + 6] == '(' && odd_text[zero + 19] == '"');
  EXPECT(__IMAGE_SUPPORT__ == 1);
}

CASE(integers) {
  const int lowest = INT_MIN + zero;
  volatile int divisors[] = {zero - 1, zero};  // or an optimiser takes it that `zero` is not 0
  scratch[1024 + id] = lowest / divisors[0] + id % divisors[1];  // some value, and no fault
  EXPECT((zero - 7) / 2 == -3 && zero / (zero - 1) == 0 && 7 / (zero - 1) == -7);
  EXPECT(1 << (33 + zero) == 2 && abs(lowest + 1) == INT_MAX && clz((short)(zero + 1)) == 15);
  EXPECT(add_sat((uchar)(200 + zero), (uchar)99) == 255 && rhadd(zero - 3, 0) == -1);
  EXPECT(mul_hi(ULONG_MAX - zero, 3UL) == 2 && rotate((uchar)(0x81 + zero), (uchar)9) == 3);
  EXPECT(upsample((char)(zero - 1), (uchar)2) == -254);
}

CASE(reals) {
  const float x = 2.5f + zero;
  EXPECT(rint(x) == 2 && round(x) == 3 && convert_int_rtn(-x) == -3);
  EXPECT(convert_uchar_sat(200 * x) == 255 && convert_float_rtp(16777217 + zero) == 16777218);
  EXPECT(isnan(powr(0 * x, 0.0f)) && isless((double2)(x), (double2)(3, 1)).x == -1);
  float whole;
  int exponent;
  EXPECT(fract(-x, &whole) == 0.5f && whole == -3 && frexp(x, &exponent) == 0.625f && exponent == 2);
  global half* halves = (global half*)(scratch + 2048);
  vstore_half2_rtp((float2)(x, 2049), id, halves);
  EXPECT(all(vload_half2(id, halves) == (float2)(2.5f, 2050)));
}

int sum_of_group(local int* values, int id) {
  for (int step = 16;; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (step == 0) return values[0];
    if (id < step) values[id] += values[id + step];
  }
}

kernel void удвоить(global int* values) { values[get_local_id(0)] *= 2; }

// Each work-item has 256 ints of `results`, one for each line of this file.
kernel void check(global int* results, global int* scratch, int zero) {
  const int id = get_local_id(0);
  global int* failed = results + 256 * id;
  structs(failed, scratch, id, zero);
  vectors(failed, scratch, id, zero);
  control(failed, scratch, id, zero);
  constants(failed, scratch, id, zero);
  integers(failed, scratch, id, zero);
  reals(failed, scratch, id, zero);

  local int values[32], largest;
  local int2 pairs[2];
  scratch[3072 + id] = id;
  удвоить(scratch + 3072);
  if (id == 0) largest = -1, pairs[1].x = 1;
  if (id == 1) pairs[1].y = 2;
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  atomic_max(&largest, id - 5);
  event_t copy = async_work_group_copy(values, scratch + 3072, 32, 0);
  wait_group_events(1, &copy);
  const int sum = sum_of_group(values, id);
  EXPECT(sum == 992 && largest == 26 && pairs[1].x + pairs[1].y == 3);
  failed[0] = 1;  // shows that the work-item came this far
}
