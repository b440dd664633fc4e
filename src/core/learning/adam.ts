const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.98;
const WARM_UP_SHARE = 0.06;

/** Adam (Kingma and Ba, 2015), with a rate that rises and then falls to zero. Each call moves `values` one step, in place. */
export function adam(values: Float32Array, rate: number, steps: number): (gradient: Float32Array) => void {
  const [means, squares] = [new Float32Array(values.length), new Float32Array(values.length)];
  let step = 0;
  return (gradient) => {
    const scheduled = rate * Math.min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps);
    step++;
    const stride = (scheduled * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
    for (let index = 0; index < values.length; index++) {
      means[index] += (1 - MEAN_DECAY) * (gradient[index] - means[index]);
      squares[index] += (1 - SQUARE_DECAY) * (gradient[index] ** 2 - squares[index]);
      values[index] -= (stride * means[index]) / (Math.sqrt(squares[index]) + 1e-8);
    }
  };
}
