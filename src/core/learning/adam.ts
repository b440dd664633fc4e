/** β₁ and ε are the paper's defaults. β₂ is below its 0.999, a judgement that suits runs of few steps. */
const FIRST_MOMENT_DECAY = 0.9;
const SECOND_MOMENT_DECAY = 0.98;
const EPSILON = 1e-8;
/** The share of all steps over which the learning rate rises. It is a convention, not a fitted value. */
const WARM_UP_SHARE = 0.06;

/**
 * Adam (Kingma and Ba, 2015), in the paper's form that moves both bias corrections into the step size:
 *
 *   m ← β₁ m + (1 − β₁) g
 *   v ← β₂ v + (1 − β₂) g²
 *   θ ← θ − α √(1 − β₂ᵗ) / (1 − β₁ᵗ) · m / (√v + ε)
 *
 * With a weight decay λ, each step also takes α λ θ from θ, as in AdamW (Loshchilov and Hutter, 2019).
 * Each call of the result takes the gradient g, and moves `parameters` one step, in place.
 */
export function adamOptimizer(
  parameters: Float32Array,
  learningRate: number,
  totalSteps: number,
  weightDecay = 0,
): (gradient: Float32Array) => void {
  const firstMoments = new Float32Array(parameters.length);
  const secondMoments = new Float32Array(parameters.length);
  let step = 0;

  return (gradient) => {
    const rate = learningRate * scheduleAt(step, totalSteps);
    step++;
    const stepSize = (rate * Math.sqrt(1 - SECOND_MOMENT_DECAY ** step)) / (1 - FIRST_MOMENT_DECAY ** step);

    for (let index = 0; index < parameters.length; index++) {
      firstMoments[index] += (1 - FIRST_MOMENT_DECAY) * (gradient[index] - firstMoments[index]);
      secondMoments[index] += (1 - SECOND_MOMENT_DECAY) * (gradient[index] ** 2 - secondMoments[index]);
      parameters[index] *= 1 - rate * weightDecay;
      parameters[index] -= (stepSize * firstMoments[index]) / (Math.sqrt(secondMoments[index]) + EPSILON);
    }
  };
}

/** The share of the learning rate to use: a linear warm-up, and then a linear fall to zero. */
function scheduleAt(step: number, totalSteps: number): number {
  const warmUp = (step + 1) / (WARM_UP_SHARE * totalSteps);
  const decay = 1 - step / totalSteps;
  return Math.min(warmUp, decay);
}
