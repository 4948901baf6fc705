import { SteppeClient } from '../../services/sockets/node-client.ts';

const ORDERS_A_SECOND = 20;

/**
 * Changes a band's weapons many times a second. That fills its remembered ids and its backlog within ten minutes,
 * after which any memory that an order leaves behind is a leak.
 */
export async function keepBusy({ socketAddress, token }, band, onFault) {
  const client = new SteppeClient(socketAddress);
  await client.hello({ token, band });
  const counts = { sent: 0, accepted: 0 };
  const timer = setInterval(() => {
    const receipt = client.order({ do: counts.sent++ % 2 ? 'hand-weapon' : 'missile-weapon' });
    receipt.then(({ status }) => status === 'accepted' && counts.accepted++, onFault);
  }, 1000 / ORDERS_A_SECOND);
  return async () => {
    clearInterval(timer);
    // Receipts come in order, so this one is the last.
    await client.order({ do: 'hand-weapon' }).catch(onFault);
    client.close();
    return counts;
  };
}
