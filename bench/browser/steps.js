// The time of one step, without drawing, for the engine and its peers. This runs in the page.
// `bodies` are rows of mass, position and velocity.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import { forceManyBody } from "d3-force";

/** The best of a few rounds, by this thread's CPU time, which a busy machine does not lengthen. */
async function timeEach(steps, step) {
  let best = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = await window.cpuTime();
    for (let i = 0; i < steps; i++) step();
    best = Math.min(best, (await window.cpuTime()) - start);
  }
  return best / steps;
}

export async function ours({ scene, bodies, steps }) {
  const { Simulation } = await import("/web/element/dist/corpuscle.js");
  const vector = (row, start) => row.slice(start, start + scene.dimensions);
  const listed = bodies?.map((r) => ({
    mass: r[0],
    position: vector(r, 1),
    velocity: vector(r, 4),
  }));
  const sim = await Simulation.load({ bodies: listed, ...scene });
  sim.step(1);
  const velocities = bodies && [...sim.velocities];
  const seconds = await timeEach(steps, () => sim.step(1));
  return { seconds, velocities, error: sim.energy.error, hash: sim.hash };
}

/** Exact gravity as a careful author would write it: typed arrays, and each pair once. */
export async function tunedLoop({ bodies }) {
  const count = bodies.length;
  const [m, x, y, z] = [0, 1, 2, 3].map((column) => Float64Array.from(bodies, (r) => r[column]));
  const [ax, ay, az] = [0, 1, 2].map(() => new Float64Array(count));
  const seconds = await timeEach(2, () => {
    for (let i = 0; i < count; i++) {
      const [xi, yi, zi, mi] = [x[i], y[i], z[i], m[i]];
      let [sx, sy, sz] = [0, 0, 0];
      for (let j = 0; j < i; j++) {
        const dx = x[j] - xi;
        const dy = y[j] - yi;
        const dz = z[j] - zi;
        const squared = dx * dx + dy * dy + dz * dz;
        const pull = 1 / (squared * Math.sqrt(squared));
        const here = pull * m[j];
        const there = pull * mi;
        sx += dx * here;
        sy += dy * here;
        sz += dz * here;
        ax[j] -= dx * there;
        ay[j] -= dy * there;
        az[j] -= dz * there;
      }
      [ax[i], ay[i], az[i]] = [sx, sy, sz];
    }
  });
  return { seconds, pulls: bodies.flatMap((_, i) => [ax[i], ay[i], az[i]]) };
}

/** Its law is 1/r. */
export async function d3({ bodies }) {
  const nodes = bodies.map(([, x, y], index) => ({ index, x, y, vx: 0, vy: 0 }));
  const force = forceManyBody().theta(0.9).distanceMin(0).strength(bodies[0][0]);
  force.initialize(nodes, Math.random);
  force(1);
  const pulls = nodes.flatMap((node) => [node.vx, node.vy]);
  return { seconds: await timeEach(1, () => force(1)), pulls };
}

/** Balls as objects, each tied to four others by F = k·(x₂ − x₁), inside a pinned rim. */
export async function plainLoop({ side, stiffness, step, steps }) {
  const ball = (x, y) => ({ x: x + 0.5, y: y + 0.5, vx: Math.random(), vy: Math.random() });
  const rows = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => ball(x, y)),
  );
  const seconds = await timeEach(steps, () => {
    for (let j = 1; j < side - 1; j++) {
      const [below, row, above] = [rows[j - 1], rows[j], rows[j + 1]];
      for (let i = 1; i < side - 1; i++) {
        const b = row[i];
        b.vx +=
          step * stiffness * (row[i - 1].x + row[i + 1].x + below[i].x + above[i].x - 4 * b.x);
        b.vy +=
          step * stiffness * (row[i - 1].y + row[i + 1].y + below[i].y + above[i].y - 4 * b.y);
      }
    }
    for (let j = 1; j < side - 1; j++) {
      for (let i = 1; i < side - 1; i++) {
        const b = rows[j][i];
        b.x += step * b.vx;
        b.y += step * b.vy;
      }
    }
  });
  return { seconds };
}

/** `bonds` are rows of kind (1 along an axis, 2 diagonal) and two ends. One solver iteration a step. */
export async function rapier({ bodies, bonds, step, steps }) {
  await RAPIER.init();
  const [origin, world] = [{ x: 0, y: 0 }, new RAPIER.World({ x: 0, y: 0 })];
  Object.assign(world, { timestep: step, numSolverIterations: 1 });
  const balls = bodies.map(([mass, x, y, , vx, vy]) => {
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy);
    return world.createRigidBody(body.setAdditionalMass(mass).lockRotations().setCanSleep(false));
  });
  for (const [kind, a, b] of bonds) {
    const spring = RAPIER.JointData.spring(Math.sqrt(kind), 1, 0, origin, origin);
    world.createImpulseJoint(spring, balls[a], balls[b], true);
  }
  return { seconds: await timeEach(steps, () => world.step()) };
}

/** Elastic discs of diameter 1 in a square box, with one substep. */
export async function box2d({ bodies, side, steps }) {
  const build = "/bench/browser/node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs";
  const b2 = await (await import(build)).default({ pthreadCount: 0 });
  const settings = { enableSleep: false, enableContinuous: false, restitutionThreshold: 0 };
  const options = Object.assign(b2.b2DefaultWorldDef(), settings);
  options.gravity = new b2.b2Vec2(0, 0);
  const [world, shape] = [b2.b2CreateWorld(options), b2.b2DefaultShapeDef()];
  shape.material = Object.assign(shape.material, { friction: 0, restitution: 1 });
  const place = (x, y, more) => {
    const body = Object.assign(b2.b2DefaultBodyDef(), { position: new b2.b2Vec2(x, y), ...more });
    return b2.b2CreateBody(world, body);
  };
  for (const turn of [0, 1, 2, 3]) {
    const [x, y] = [Math.cos, Math.sin].map((wave) => side * (0.5 + wave((turn * Math.PI) / 2)));
    b2.b2CreatePolygonShape(place(x, y), shape, b2.b2MakeBox(side / 2, side / 2));
  }
  const circle = Object.assign(new b2.b2Circle(), { center: new b2.b2Vec2(0, 0), radius: 0.5 });
  const discs = bodies.map(([, x, y, , vx, vy]) => {
    const type = b2.b2BodyType.b2_dynamicBody;
    const disc = place(x, y, { type, linearVelocity: new b2.b2Vec2(vx, vy) });
    b2.b2CreateCircleShape(disc, shape, circle);
    return disc;
  });
  const energy = () =>
    discs
      .map((disc) => b2.b2Body_GetLinearVelocity(disc))
      .reduce((sum, { x, y }) => sum + x * x + y * y, 0);
  const before = energy();
  const seconds = await timeEach(steps, () => b2.b2World_Step(world, 1 / 60, 1));
  return { seconds, error: Math.abs(energy() / before - 1) };
}
