/** A binary heap of integers by priority, lowest first. */
export class Heap {
  size = 0;
  private items = new Int32Array(1024);
  private priorities = new Int32Array(1024);

  push(item: number, priority: number): void {
    if (this.size === this.items.length)
      [this.items, this.priorities] = [doubled(this.items), doubled(this.priorities)];
    const { items, priorities } = this;
    let place = this.size++;
    for (let parent = (place - 1) >> 1; place > 0 && priorities[parent] > priority; parent = (place - 1) >> 1) {
      items[place] = items[parent];
      priorities[place] = priorities[parent];
      place = parent;
    }
    items[place] = item;
    priorities[place] = priority;
  }

  pop(): number {
    const { items, priorities } = this;
    const first = items[0];
    const last = --this.size;
    let place = 0;
    for (let child = 1; child < last; child = 2 * place + 1) {
      if (child + 1 < last && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priorities[last]) break;
      items[place] = items[child];
      priorities[place] = priorities[child];
      place = child;
    }
    items[place] = items[last];
    priorities[place] = priorities[last];
    return first;
  }
}

function doubled(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}
